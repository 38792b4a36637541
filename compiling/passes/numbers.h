/* What the code rewritten by numbers.py calls. Each common case is kept short, so that its callers can be inlined. */

/* The objects for 0 to 256, which never change, and then for a few larger numbers that were boxed lately. */
enum { FIXED_NUMBERS = 257, RECENT_NUMBERS = 8 };
static struct { CPyTagged value; PyObject *object; } numbers[FIXED_NUMBERS + RECENT_NUMBERS];

static CPy_NOINLINE PyObject *box_afresh(CPyTagged value, size_t place) {
    PyObject *object = CPyTagged_AsObject(value);
    if (CPyTagged_CheckShort(value)) {
        numbers[place].value = value;
        Py_XSETREF(numbers[place].object, Py_NewRef(object));
    }
    return object;
}

static inline PyObject *Number_Box(CPyTagged value) {
    size_t place = value >> 1 < FIXED_NUMBERS ? value >> 1 : FIXED_NUMBERS + (value >> 1) % RECENT_NUMBERS;
    PyObject *known = numbers[place].object;
    return likely(numbers[place].value == value && known) ? Py_NewRef(known) : box_afresh(value, place);
}

static inline PyObject *boxed(CPyTagged owned) {
    return CPyTagged_CheckShort(owned) ? Number_Box(owned) : CPyTagged_StealAsObject(owned);
}

/* Whether it is an int of one machine digit, as every seat and most amounts are. */
static inline int is_small(PyObject *object) {
#if PY_VERSION_HEX >= 0x030C0000
    return PyLong_CheckExact(object) && PyUnstable_Long_IsCompact((PyLongObject *)object);
#else
    return PyLong_CheckExact(object) && (size_t)(Py_SIZE(object) + 1) < 3;
#endif
}

static inline Py_ssize_t small_value(PyObject *object) {
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnstable_Long_CompactValue((PyLongObject *)object);
#else
    return Py_SIZE(object) * (Py_ssize_t)((PyLongObject *)object)->ob_digit[0];
#endif
}

static inline CPyTagged small_number(PyObject *object) { return (CPyTagged)small_value(object) << 1; }

/* Takes over the reference, or the error if it is NULL. */
static CPy_NOINLINE CPyTagged unboxed(PyObject *owned) {
    if (!owned) return CPY_INT_TAG;
    if (PyLong_Check(owned)) return CPyTagged_StealFromObject(owned);
    CPy_TypeError("int", owned);
    Py_DECREF(owned);
    return CPY_INT_TAG;
}

static inline CPyTagged Number_Unbox(PyObject *object) {
    return likely(is_small(object)) ? small_number(object) : unboxed(Py_NewRef(object));
}

static CPy_NOINLINE CPyTagged any_number_in(PyObject *list, CPyTagged index) {
    return unboxed(CPyList_GetItem(list, index));
}

static inline CPyTagged Number_InList(PyObject *list, CPyTagged index) {
    if (likely(CPyTagged_CheckShort(index) && index >> 1 < (size_t)PyList_GET_SIZE(list))) {
        PyObject *item = PyList_GET_ITEM(list, index >> 1);
        if (likely(is_small(item))) return small_number(item);
    }
    return any_number_in(list, index);
}

static inline CPyTagged Number_InTupleLoop(PyObject *tuple, Py_ssize_t place) {
    return Number_Unbox(PyTuple_GET_ITEM(tuple, place));
}

static inline CPyTagged Number_InStruct(const Layout *layout, PyObject *owner, PyObject *name, int field) {
    PyObject *value = likely(layout->offset[field]) ? *field_at(owner, layout->offset[field]) : NULL;
    return likely(value && is_small(value)) ? small_number(value) : unboxed(PyObject_GetAttr(owner, name));
}

/* mypyc forgets the type of `chips[seat]` in `chips[seat] += amount`. */
static inline PyObject *Number_Add(PyObject *first, PyObject *second) {
    if (!is_small(first) || !is_small(second)) return PyNumber_InPlaceAdd(first, second);
    return boxed(CPyTagged_Add(small_number(first), small_number(second)));
}

static inline PyObject *Number_Subtract(PyObject *first, PyObject *second) {
    if (!is_small(first) || !is_small(second)) return PyNumber_InPlaceSubtract(first, second);
    return boxed(CPyTagged_Subtract(small_number(first), small_number(second)));
}
