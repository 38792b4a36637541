/* What the code rewritten by spares.py calls. A spare object is empty, and has one reference: that of its stack. */

enum { LEAST_ROOM = 12, MOST_ROOM = 64, LONGEST_TUPLE = 20, DEEPEST = 4 };

/* Each list has room for an item for each seat. The tuples, by their size, are hidden from the collector. The numbers
 * are positive, and of one machine digit. */
static struct { size_t count; PyObject *spare[63]; } spare_lists, spare_numbers;
static struct { size_t count; PyObject *spare[31]; } spare_tuples[LONGEST_TUPLE + 1];

#define HAS_SPACE(stack) ((stack).count < sizeof((stack).spare) / sizeof(PyObject *))
#define KEEP(stack, object) ((stack).spare[(stack).count++] = (object))
#define TAKE(stack) ((stack).spare[--(stack).count])

static inline Py_ssize_t room_in(PyObject *list) { return ((PyListObject *)list)->allocated; }
static inline PyObject **in_list(PyObject *list) { return ((PyListObject *)list)->ob_item; }
static inline PyObject **in_tuple(PyObject *tuple) { return ((PyTupleObject *)tuple)->ob_item; }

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

static void release(PyObject *dead, int depth);
static inline int spare_struct(PyObject *dead, int depth);

/* Setting the count of an immortal object does nothing. */
static inline void drop(PyObject *object, int depth) {
    Py_SET_REFCNT(object, Py_REFCNT(object) - 1);
    if (!Py_REFCNT(object)) release(object, depth);
}

static inline void drop_all(PyObject **items, Py_ssize_t size, int depth) {
    while (size--)
        if (likely(items[size] != NULL)) drop(items[size], depth);
}

/* Past `DEEPEST`, containers are left to CPython, which can free any nesting without overflowing the stack. */
static CPy_NOINLINE void release(PyObject *dead, int depth) {
    if (PyTuple_CheckExact(dead)) {
        Py_ssize_t size = Py_SIZE(dead);
        if (likely(size <= LONGEST_TUPLE && depth < DEEPEST)) {
            PyObject_GC_UnTrack(dead);
            drop_all(in_tuple(dead), size, depth + 1);
            if (likely(HAS_SPACE(spare_tuples[size]))) {
                Py_SET_REFCNT(KEEP(spare_tuples[size], dead), 1);
                return;
            }
            memset(in_tuple(dead), 0, size * sizeof(PyObject *));
        }
    } else if (PyList_CheckExact(dead)) {
        if (likely(LEAST_ROOM <= room_in(dead) && room_in(dead) <= MOST_ROOM && depth < DEEPEST)) {
            Py_ssize_t size = Py_SIZE(dead);
            Py_SET_SIZE(dead, 0);
            Py_SET_REFCNT(dead, 1);
            drop_all(in_list(dead), size, depth + 1);
            if (likely(HAS_SPACE(spare_lists))) KEEP(spare_lists, dead);
            else Py_DECREF(dead);
            return;
        }
    } else if (is_small(dead)) {
        if (small_value(dead) > 0 && HAS_SPACE(spare_numbers)) {
            Py_SET_REFCNT(KEEP(spare_numbers, dead), 1);
            return;
        }
    } else if (depth < DEEPEST && spare_struct(dead, depth)) {
        return;
    }
    _Py_Dealloc(dead);
}

static inline void Spare_Drop(PyObject *object) { drop(object, 0); }

static inline void Spare_DropAny(PyObject *object_or_null) {
    if (object_or_null) drop(object_or_null, 0);
}

/* One with room for `room` items, or NULL. `gc.get_objects()` hands out spare lists too, so one may be in use. */
static inline PyObject *spare_list(Py_ssize_t room) {
    if (unlikely(!spare_lists.count)) return NULL;
    PyObject *list = spare_lists.spare[spare_lists.count - 1];
    if (unlikely(Py_REFCNT(list) != 1 || Py_SIZE(list) || room > room_in(list))) return NULL;
    return TAKE(spare_lists);
}

static inline PyObject *List_New(Py_ssize_t size) {
    if (size > LEAST_ROOM) return PyList_New(size);
    PyObject *list = spare_list(size);
    if (unlikely(!list) && !(list = PyList_New(LEAST_ROOM))) return NULL;
    Py_SET_SIZE(list, size);
    for (Py_ssize_t place = 0; place < size; place++) in_list(list)[place] = NULL;
    return list;
}

/* One that the collector does not know, and whose items are all still to be set. NULL if there is none. */
static inline PyObject *spare_tuple(Py_ssize_t size) {
    if (unlikely((size_t)size > LONGEST_TUPLE || !spare_tuples[size].count)) return NULL;
    PyObject *tuple = TAKE(spare_tuples[size]);
#if PY_VERSION_HEX >= 0x030E0000
    ((PyTupleObject *)tuple)->ob_hash = -1;
#endif
    return tuple;
}

static inline PyObject *Tuple_New(Py_ssize_t size) {
    PyObject *tuple = spare_tuple(size);
    if (unlikely(!tuple)) return PyTuple_New(size);
    for (Py_ssize_t place = 0; place < size; place++) in_tuple(tuple)[place] = NULL;
    PyObject_GC_Track(tuple);
    return tuple;
}

/* `value` is past the numbers that CPython keeps one object for. */
static inline PyObject *new_number(Py_ssize_t value) {
    if (unlikely(value >= (Py_ssize_t)PyLong_BASE || !spare_numbers.count)) return PyLong_FromSsize_t(value);
    PyLongObject *number = (PyLongObject *)TAKE(spare_numbers);
    CPY_LONG_DIGIT(number, 0) = (digit)value;
    return (PyObject *)number;
}
