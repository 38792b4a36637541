/* What the code rewritten by containers.py calls. Each function leaves all but the common case to CPython. */

/* Two such strings are equal only if they are one. */
static inline int both_interned(PyObject *first, PyObject *second) {
    return PyUnicode_CHECK_INTERNED(first) && PyUnicode_CHECK_INTERNED(second);
}

static inline char Text_IsLiteral(PyObject *text, PyObject *literal, Py_ssize_t length) {
    return text == literal || (unlikely(!both_interned(text, literal)) && CPyStr_EqualLiteral(text, literal, length));
}

/* 1, 0, or -1 on an error. */
static inline int equal(PyObject *item, PyObject *sought) {
    if (item == sought) return 1;
    if (is_small(item) && is_small(sought)) return small_value(item) == small_value(sought);
    if (PyUnicode_CheckExact(item) && PyUnicode_CheckExact(sought))
        return !both_interned(item, sought) && CPyStr_Equal(item, sought);
    return PyObject_RichCompareBool(item, sought, Py_EQ);
}

enum { SEARCH_FAILED = -2, NOT_FOUND = -1 };

static inline Py_ssize_t place_in(PyObject *tuple, PyObject *sought) {
    for (Py_ssize_t place = 0; place < PyTuple_GET_SIZE(tuple); place++) {
        int found = equal(PyTuple_GET_ITEM(tuple, place), sought);
        if (found) return found > 0 ? place : SEARCH_FAILED;
    }
    return NOT_FOUND;
}

static int Sequence_Contains(PyObject *sequence, PyObject *sought) {
    if (!PyTuple_CheckExact(sequence)) return PySequence_Contains(sequence, sought);
    Py_ssize_t place = place_in(sequence, sought);
    return place == SEARCH_FAILED ? -1 : place != NOT_FOUND;
}

static CPy_NOINLINE int has_number(PyObject *tuple, CPyTagged number) {
    PyObject *sought = Number_Box(number);
    int found = Sequence_Contains(tuple, sought);
    Py_DECREF(sought);
    return found;
}

static inline int Tuple_HasNumber(PyObject *tuple, CPyTagged number) {
    if (unlikely(!PyTuple_CheckExact(tuple))) return has_number(tuple, number);
    for (Py_ssize_t place = 0; place < PyTuple_GET_SIZE(tuple); place++) {
        PyObject *item = PyTuple_GET_ITEM(tuple, place);
        if (unlikely(!is_small(item))) return has_number(tuple, number);
        if (small_number(item) == number) return 1;
    }
    return 0;
}

static PyObject *Sequence_Index(PyObject *name, PyObject *const *arguments, size_t count, PyObject *keywords) {
    if (PyVectorcall_NARGS(count) == 2 && !keywords && PyTuple_CheckExact(arguments[0])) {
        Py_ssize_t place = place_in(arguments[0], arguments[1]);
        if (place != NOT_FOUND) return place == SEARCH_FAILED ? NULL : Number_Box((CPyTagged)place << 1);
    }
    return PyObject_VectorcallMethod(name, arguments, count, keywords);
}

/* How many items the slice has, with `items` set to its first. -1 unless it is a plain tuple, counted from its start. */
static inline Py_ssize_t sliced(PyObject *tuple, CPyTagged start, CPyTagged stop, PyObject ***items) {
    if (!PyTuple_CheckExact(tuple) || CPyTagged_CheckLong(start | stop) || (Py_ssize_t)(start | stop) < 0) return -1;
    Py_ssize_t last = Py_MIN(CPyTagged_ShortAsSsize_t(stop), PyTuple_GET_SIZE(tuple));
    Py_ssize_t first = Py_MIN(CPyTagged_ShortAsSsize_t(start), last);
    *items = ((PyTupleObject *)tuple)->ob_item + first;
    return last - first;
}

static PyObject *Tuple_JoinSlices(
    PyObject *one, CPyTagged start, CPyTagged stop, PyObject *other, CPyTagged other_start, CPyTagged other_stop
) {
    PyObject **first = NULL, **second = NULL, *both;
    Py_ssize_t firsts = sliced(one, start, stop, &first), seconds = sliced(other, other_start, other_stop, &second);
    if (likely(firsts >= 0 && seconds >= 0)) {
        if (unlikely(!(both = PyTuple_New(firsts + seconds)))) return NULL;
        PyObject **place = ((PyTupleObject *)both)->ob_item;
        while (firsts--) *place++ = Py_NewRef(*first++);
        while (seconds--) *place++ = Py_NewRef(*second++);
        return both;
    }
    PyObject *left = CPySequenceTuple_GetSlice(one, start, stop);
    PyObject *right = left ? CPySequenceTuple_GetSlice(other, other_start, other_stop) : NULL;
    both = right ? PySequence_Concat(left, right) : NULL;
    Py_XDECREF(left);
    Py_XDECREF(right);
    return both;
}

static inline PyObject *Tuple_Extend(PyObject *first, PyObject *second) {
    if (!PyTuple_CheckExact(first) || !PyTuple_CheckExact(second)) return PyNumber_InPlaceAdd(first, second);
    return PyTuple_GET_SIZE(first) ? PyTuple_Type.tp_as_sequence->sq_concat(first, second) : Py_NewRef(second);
}

/* Empty lists that nothing else refers to, each with room for an item for each seat. */
enum { LEAST_ROOM = 12, MOST_ROOM = 32 };
static PyObject *spare_lists[16];
static size_t spares;

static inline Py_ssize_t room_in(PyObject *list) { return ((PyListObject *)list)->allocated; }

static inline PyObject *List_New(Py_ssize_t size) {
    if (size > LEAST_ROOM) return PyList_New(size);
    PyObject *list = likely(spares) ? spare_lists[--spares] : PyList_New(LEAST_ROOM);
    if (unlikely(!list)) return NULL;
    Py_SET_SIZE(list, size);
    for (Py_ssize_t place = 0; place < size; place++) PyList_SET_ITEM(list, place, NULL);
    return list;
}

/* Called just before a reference is dropped. If it is the last, the list is emptied and kept. */
static inline void List_Spare(PyObject *list) {
    if (!list || Py_REFCNT(list) != 1 || !PyList_CheckExact(list)) return;
    if (room_in(list) < LEAST_ROOM || room_in(list) > MOST_ROOM) return;
    Py_ssize_t size = PyList_GET_SIZE(list);
    Py_SET_SIZE(list, 0);
    while (size--) Py_XDECREF(((PyListObject *)list)->ob_item[size]);
    if (likely(spares < Py_ARRAY_LENGTH(spare_lists))) spare_lists[spares++] = Py_NewRef(list);
}

static PyObject *Sequence_Repeat(PyObject *sequence, CPyTagged times) {
    if (!PyList_CheckExact(sequence) || PyList_GET_SIZE(sequence) != 1 || CPyTagged_CheckLong(times)
        || times > (CPyTagged)LEAST_ROOM << 1)
        return CPySequence_Multiply(sequence, times);
    Py_ssize_t size = CPyTagged_ShortAsSsize_t(times);
    PyObject *item = PyList_GET_ITEM(sequence, 0), *list = List_New(0);
    if (unlikely(!list)) return NULL;
    Py_SET_SIZE(list, size);
    for (PyObject **place = ((PyListObject *)list)->ob_item; size--; place++) *place = Py_NewRef(item);
    return list;
}

static inline int List_Append(PyObject *list, PyObject *item) {
    if (unlikely(!PyList_CheckExact(list) || PyList_GET_SIZE(list) >= room_in(list))) return PyList_Append(list, item);
    Py_ssize_t size = PyList_GET_SIZE(list);
    Py_SET_SIZE(list, size + 1);
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    return 0;
}
