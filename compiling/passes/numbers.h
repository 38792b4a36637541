/* What the code rewritten by numbers.py calls. Each common case is kept short, so that its callers can be inlined. */

/* The objects for 0 to 256, which never change, and for a few larger numbers that were boxed lately. */
enum { FIXED_NUMBERS = 257, RECENT_NUMBERS = 8 };
static PyObject *fixed_numbers[FIXED_NUMBERS];
static struct { CPyTagged value; PyObject *object; } recent_numbers[RECENT_NUMBERS];

static CPy_NOINLINE PyObject *box_afresh(CPyTagged value) {
    if (CPyTagged_CheckLong(value) || (Py_ssize_t)value < 0) return CPyTagged_AsObject(value);
    if (value >> 1 < FIXED_NUMBERS) return Py_NewRef(fixed_numbers[value >> 1] = CPyTagged_AsObject(value));
    size_t place = (value >> 1) % RECENT_NUMBERS;
    Spare_DropAny(recent_numbers[place].object);
    if (!(recent_numbers[place].object = new_number(value >> 1))) CPyError_OutOfMemory();
    recent_numbers[place].value = value;
    return Py_NewRef(recent_numbers[place].object);
}

static inline PyObject *Number_Box(CPyTagged value) {
    if (value < 2 * FIXED_NUMBERS) {
        if (likely(fixed_numbers[value >> 1] != NULL)) return Py_NewRef(fixed_numbers[value >> 1]);
    } else if (recent_numbers[(value >> 1) % RECENT_NUMBERS].value == value) {
        return Py_NewRef(recent_numbers[(value >> 1) % RECENT_NUMBERS].object);
    }
    return box_afresh(value);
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

static CPy_NOINLINE PyObject *in_place(binaryfunc change, PyObject *first, CPyTagged number) {
    PyObject *second = Number_Box(number), *result = change(first, second);
    Py_DECREF(second);
    return result;
}

/* mypyc forgets the type of `chips[seat]` in `chips[seat] += amount`. */
static inline PyObject *Number_Add(PyObject *first, CPyTagged second) {
    if (likely(is_small(first) && CPyTagged_CheckShort(second))) {
        CPyTagged number = small_number(first), sum = number + second;
        if (likely(!CPyTagged_IsAddOverflow(sum, number, second))) return Number_Box(sum);
    }
    return in_place(PyNumber_InPlaceAdd, first, second);
}

static inline PyObject *Number_Subtract(PyObject *first, CPyTagged second) {
    if (likely(is_small(first) && CPyTagged_CheckShort(second))) {
        CPyTagged number = small_number(first), rest = number - second;
        if (likely(!CPyTagged_IsSubtractOverflow(rest, number, second))) return Number_Box(rest);
    }
    return in_place(PyNumber_InPlaceSubtract, first, second);
}
