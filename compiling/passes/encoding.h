/* Writes a hand's events as msgspec would, for the values that hands are made of: small whole numbers, plain ASCII text,
 * true, false, null, and tuples of those. A list that holds anything else is left to msgspec, whole. */

enum { MOST_TEXT = 80, MOST_ITEMS = 16, EVENT_ROOM = PIECE + MOST_FIELDS * (PIECE + MOST_ITEMS * (MOST_TEXT + 4)) + PIECE };

/* Each returns where it stopped writing, or NULL if it will not write this. */

static inline char *write_piece(char *out, const Piece *piece) {
    memcpy(out, piece->text, PIECE);  /* A fixed size is quicker, and there is room. */
    return out + piece->size;
}

static CPy_NOINLINE char *write_digits(char *out, Py_ssize_t value) {
    if (value < 0) *out++ = '-';
    uint32_t left = (uint32_t)(value < 0 ? -value : value);
    char *end = out + 1;
    for (uint64_t bound = 10; bound <= left; bound *= 10) end++;
    for (char *digit = end; digit > out; left /= 10) *--digit = (char)('0' + left % 10);
    return end;
}

/* Most numbers are a seat, or the time of the event before. */
static inline char *write_number(char *out, Py_ssize_t value) {
    static struct { Py_ssize_t value; Piece digits; } last;
    if ((size_t)value < 100) {
        if (value >= 10) *out++ = (char)('0' + (unsigned)value / 10);
        *out++ = (char)('0' + (unsigned)value % 10);
        return out;
    }
    if (value != last.value) {
        last.value = value;
        last.digits.size = write_digits(last.digits.text, value) - last.digits.text;
    }
    return write_piece(out, &last.digits);
}

static inline char *write_text(char *out, PyObject *text) {
    if (!PyUnicode_IS_COMPACT_ASCII(text) || PyUnicode_GET_LENGTH(text) > MOST_TEXT) return NULL;
    const char *letter = (const char *)PyUnicode_DATA(text), *end = letter + PyUnicode_GET_LENGTH(text);
    *out++ = '"';
    for (; letter < end; *out++ = *letter++)
        if (*letter < ' ' || *letter > '~' || *letter == '"' || *letter == '\\') return NULL;
    *out++ = '"';
    return out;
}

static inline char *write_scalar(char *out, PyObject *value) {
    if (is_small(value)) return write_number(out, small_value(value));
    if (PyUnicode_CheckExact(value)) return write_text(out, value);
    if (value == Py_False) return (char *)memcpy(out, "false", 5) + 5;
    if (value == Py_True) return (char *)memcpy(out, "true", 4) + 4;
    return value == Py_None ? (char *)memcpy(out, "null", 4) + 4 : NULL;
}

static char *write_tuple(char *out, PyObject *tuple) {
    if (PyTuple_GET_SIZE(tuple) > MOST_ITEMS) return NULL;
    *out++ = '[';
    for (Py_ssize_t place = 0; place < PyTuple_GET_SIZE(tuple); place++) {
        if (place) *out++ = ',';
        if (!(out = write_scalar(out, PyTuple_GET_ITEM(tuple, place)))) return NULL;
    }
    *out++ = ']';
    return out;
}

static inline char *write_event(char *out, PyObject *event) {
    const Layout *layout = Struct_Layout(event);
    if (!layout->opening.size) return NULL;
    out = write_piece(out, &layout->opening);
    for (Py_ssize_t place = 0, fields = layout->fields; place < fields; place++) {
        PyObject *value = *field_at(event, layout->field[place].offset);
        if (!value) return NULL;
        if (value == layout->field[place].by_default) continue;
        out = write_piece(out, &layout->key[place]);
        if (!(out = PyTuple_CheckExact(value) ? write_tuple(out, value) : write_scalar(out, value))) return NULL;
    }
    *out++ = '}';
    return out;
}

static PyObject *Structs_Encode(PyObject *encode, PyObject *const *arguments, size_t count) {
    char buffer[16384 + EVENT_ROOM], *out = buffer;
    int plain = count == 1 && PyList_CheckExact(arguments[0]) && PyList_GET_SIZE(arguments[0]);
    for (Py_ssize_t place = 0; plain && place < PyList_GET_SIZE(arguments[0]); place++) {
        *out++ = place ? ',' : '[';
        out = write_event(out, PyList_GET_ITEM(arguments[0], place));
        plain = out && out < buffer + sizeof(buffer) - EVENT_ROOM;
    }
    if (!plain) return PyObject_Vectorcall(encode, arguments, count, NULL);
    *out++ = ']';
    return PyBytes_FromStringAndSize(buffer, out - buffer);
}
