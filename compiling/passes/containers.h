/* What the code rewritten by containers.py calls. Each function leaves all but the common case to CPython. */

static inline int is_plain(PyObject *sequence) { return PyTuple_CheckExact(sequence) || PyList_CheckExact(sequence); }

static inline PyObject **items_of(PyObject *plain) {
    return PyTuple_CheckExact(plain) ? in_tuple(plain) : in_list(plain);
}

/* Comparing and searching */

/* Two such strings are equal only if they are one. */
static inline int both_interned(PyObject *first, PyObject *second) {
    return PyUnicode_CHECK_INTERNED(first) && PyUnicode_CHECK_INTERNED(second);
}

/* -1 until it is first needed. */
static inline Py_hash_t known_hash(PyObject *text) { return ((PyASCIIObject *)text)->hash; }

static inline char Text_Equal(PyObject *first, PyObject *second) {
    if (first == second) return 1;
    Py_hash_t one = known_hash(first), other = known_hash(second);
    return (one == other || one == -1 || other == -1) && CPyStr_Equal(first, second);
}

static inline char Text_IsLiteral(PyObject *text, PyObject *literal, Py_ssize_t length) {
    return text == literal || (unlikely(!both_interned(text, literal)) && CPyStr_EqualLiteral(text, literal, length));
}

static inline int is_simple(PyObject *value) { return value == Py_None || is_small(value) || PyUnicode_CheckExact(value); }

static inline int simply_equal(PyObject *first, PyObject *second) {
    if (first == second) return 1;
    if (Py_TYPE(first) != Py_TYPE(second)) return 0;
    return PyLong_CheckExact(first) ? small_value(first) == small_value(second) : Text_Equal(first, second);
}

/* mypyc compares `int | None`, and a union of literals, as objects. */
static inline PyObject *Any_Compare(PyObject *first, PyObject *second, int how) {
    if ((how != Py_EQ && how != Py_NE) || !is_simple(first) || !is_simple(second))
        return PyObject_RichCompare(first, second, how);
    return Py_NewRef(simply_equal(first, second) == (how == Py_EQ) ? Py_True : Py_False);
}

enum { UNSURE = -2, NOT_FOUND = -1 };

/* UNSURE once it meets anything that might compare in a way of its own. */
static inline Py_ssize_t place_of_number(PyObject **items, Py_ssize_t size, CPyTagged number) {
    for (Py_ssize_t place = 0; place < size; place++) {
        if (unlikely(!is_small(items[place]))) return UNSURE;
        if ((CPyTagged)small_value(items[place]) << 1 == number) return place;
    }
    return NOT_FOUND;
}

static Py_ssize_t place_among(PyObject **items, Py_ssize_t size, PyObject *sought) {
    if (is_small(sought)) return place_of_number(items, size, small_number(sought));
    if (!PyUnicode_CheckExact(sought)) return UNSURE;
    Py_hash_t hash = known_hash(sought) == -1 ? PyObject_Hash(sought) : known_hash(sought);
    for (Py_ssize_t place = 0; place < size; place++) {
        PyObject *item = items[place];
        if (unlikely(!PyUnicode_CheckExact(item))) return UNSURE;
        if (known_hash(item) != hash && likely(known_hash(item) != -1)) continue;
        if (item == sought || CPyStr_Equal(item, sought)) return place;
    }
    return NOT_FOUND;
}

static inline Py_ssize_t place_in(PyObject *sequence, PyObject *sought) {
    return is_plain(sequence) ? place_among(items_of(sequence), Py_SIZE(sequence), sought) : UNSURE;
}

static inline int Sequence_Contains(PyObject *sequence, PyObject *sought) {
    Py_ssize_t place = place_in(sequence, sought);
    return place == UNSURE ? PySequence_Contains(sequence, sought) : place != NOT_FOUND;
}

static CPy_NOINLINE int has_number(PyObject *sequence, CPyTagged number) {
    PyObject *sought = Number_Box(number);
    int found = PySequence_Contains(sequence, sought);
    Py_DECREF(sought);
    return found;
}

static inline int Sequence_HasNumber(PyObject *sequence, CPyTagged number) {
    Py_ssize_t place = is_plain(sequence) ? place_of_number(items_of(sequence), Py_SIZE(sequence), number) : UNSURE;
    return unlikely(place == UNSURE) ? has_number(sequence, number) : place != NOT_FOUND;
}

static inline CPyTagged Sequence_PlaceOfNumber(PyObject *sequence, PyObject *name, CPyTagged number) {
    Py_ssize_t place = is_plain(sequence) ? place_of_number(items_of(sequence), Py_SIZE(sequence), number) : UNSURE;
    if (likely(place >= 0)) return (CPyTagged)place << 1;
    PyObject *sought = Number_Box(number), *found = PyObject_CallMethodOneArg(sequence, name, sought);
    Py_DECREF(sought);
    return unboxed(found);
}

static CPyTagged Sequence_CountDistinct(PyObject *sequence) {
    if (is_plain(sequence) && Py_SIZE(sequence) <= LEAST_ROOM) {
        PyObject **items = items_of(sequence);
        Py_ssize_t place = 0;
        while (place < Py_SIZE(sequence) && place_among(items, place, items[place]) == NOT_FOUND) place++;
        if (place == Py_SIZE(sequence)) return (CPyTagged)place << 1;
    }
    PyObject *set = PySet_New(sequence);
    if (!set) return CPY_INT_TAG;
    CPyTagged size = (CPyTagged)PySet_GET_SIZE(set) << 1;
    Py_DECREF(set);
    return size;
}

/* Making tuples */

/* Returns the flags of all the items' classes. */
static inline unsigned long copy_items(PyObject **to, PyObject **from, Py_ssize_t size) {
    unsigned long flags = 0;
    for (Py_ssize_t place = 0; place < size; place++) {
        flags |= Py_TYPE(from[place])->tp_flags;
        to[place] = Py_NewRef(from[place]);
    }
    return flags;
}

/* Some of the items of a plain sequence. */
typedef struct { PyObject *of; Py_ssize_t first, size; } Stretch;

static inline Stretch all_of(PyObject *plain) { return (Stretch){plain, 0, Py_SIZE(plain)}; }

/* Of size -1 unless it is counted from its start. */
static inline Stretch sliced(PyObject *plain, CPyTagged start, CPyTagged stop) {
    if (CPyTagged_CheckLong(start | stop) || (Py_ssize_t)(start | stop) < 0) return (Stretch){plain, 0, -1};
    Py_ssize_t last = Py_MIN(CPyTagged_ShortAsSsize_t(stop), Py_SIZE(plain));
    Py_ssize_t first = Py_MIN(CPyTagged_ShortAsSsize_t(start), last);
    return (Stretch){plain, first, last - first};
}

/* NULL, with no error, if there is no spare tuple of this size. */
static inline PyObject *tuple_of(Stretch one, Stretch other) {
    if (unlikely((one.size | other.size) < 0)) return NULL;
    if (!(one.size + other.size)) return CPyTuple_LoadEmptyTupleConstant();
    PyObject *tuple = spare_tuple(one.size + other.size);
    if (unlikely(!tuple)) return NULL;
    unsigned long flags = copy_items(in_tuple(tuple), items_of(one.of) + one.first, one.size);
    flags |= copy_items(in_tuple(tuple) + one.size, items_of(other.of) + other.first, other.size);
    if (flags & Py_TPFLAGS_HAVE_GC) PyObject_GC_Track(tuple);
    return tuple;
}

static inline PyObject *tuple_with(Py_ssize_t size, PyObject **items) {
    PyObject *tuple = spare_tuple(size);
    if (likely(tuple != NULL)) {
        if (copy_items(in_tuple(tuple), items, size) & Py_TPFLAGS_HAVE_GC) PyObject_GC_Track(tuple);
    } else if ((tuple = PyTuple_New(size))) {
        copy_items(in_tuple(tuple), items, size);
    }
    return tuple;
}

#define Tuple_Of(size, ...) tuple_with(size, (PyObject *[]){__VA_ARGS__})

static PyObject *only_tuple_of(Stretch one) { return tuple_of(one, (Stretch){one.of, 0, 0}); }

static PyObject *Tuple_Slice(PyObject *tuple, CPyTagged start, CPyTagged stop) {
    PyObject *slice = PyTuple_CheckExact(tuple) ? only_tuple_of(sliced(tuple, start, stop)) : NULL;
    return slice ? slice : CPySequenceTuple_GetSlice(tuple, start, stop);
}

static PyObject *Tuple_FromList(PyObject *list) {
    PyObject *tuple = PyList_CheckExact(list) ? only_tuple_of(all_of(list)) : NULL;
    return tuple ? tuple : PyList_AsTuple(list);
}

static PyObject *Tuple_JoinSlices(
    PyObject *one, CPyTagged start, CPyTagged stop, PyObject *other, CPyTagged other_start, CPyTagged other_stop
) {
    PyObject *both;
    if (likely(PyTuple_CheckExact(one) && PyTuple_CheckExact(other))
        && likely((both = tuple_of(sliced(one, start, stop), sliced(other, other_start, other_stop))) != NULL))
        return both;
    PyObject *left = CPySequenceTuple_GetSlice(one, start, stop);
    PyObject *right = left ? CPySequenceTuple_GetSlice(other, other_start, other_stop) : NULL;
    both = right ? PySequence_Concat(left, right) : NULL;
    Py_XDECREF(left);
    Py_XDECREF(right);
    return both;
}

/* As `tuple_of`. */
static PyObject *joined_tuples(PyObject *first, PyObject *second) {
    if (!PyTuple_CheckExact(first) || !PyTuple_CheckExact(second)) return NULL;
    return Py_SIZE(first) ? tuple_of(all_of(first), all_of(second)) : Py_NewRef(second);
}

/* Making and changing lists */

static inline int List_Append(PyObject *list, PyObject *item) {
    if (unlikely(!PyList_CheckExact(list) || Py_SIZE(list) >= room_in(list))) return PyList_Append(list, item);
    Py_ssize_t size = Py_SIZE(list);
    Py_SET_SIZE(list, size + 1);
    in_list(list)[size] = Py_NewRef(item);
    return 0;
}

/* 0 if they do not fit. */
static inline int added_to(PyObject *list, Stretch more) {
    if (unlikely(more.size < 0 || Py_SIZE(list) + more.size > room_in(list))) return 0;
    copy_items(in_list(list) + Py_SIZE(list), items_of(more.of) + more.first, more.size);
    Py_SET_SIZE(list, Py_SIZE(list) + more.size);
    return 1;
}

static int extended(PyObject *list, PyObject *more) {
    return PyList_CheckExact(list) && is_plain(more) && added_to(list, all_of(more));
}

static inline PyObject *List_Extend(PyObject *list, PyObject *more) {
    return extended(list, more) ? Py_NewRef(Py_None) : CPyList_Extend(list, more);
}

/* NULL, with no error, unless a spare list has room for `room` items. */
static PyObject *list_of(Stretch items, Py_ssize_t room) {
    PyObject *list = items.size < 0 ? NULL : spare_list(room);
    if (list) added_to(list, items);
    return list;
}

static inline PyObject *List_From(PyObject *items) {
    PyObject *list = is_plain(items) ? list_of(all_of(items), Py_SIZE(items)) : NULL;
    return list ? list : PySequence_List(items);
}

static inline PyObject *List_Copy(PyObject *list) {
    return PyList_CheckExact(list) ? List_From(list) : CPyList_Copy(list);
}

static PyObject *List_Slice(PyObject *list, CPyTagged start, CPyTagged stop) {
    if (!PyList_CheckExact(list)) return CPyList_GetSlice(list, start, stop);
    Stretch items = sliced(list, start, stop);
    PyObject *slice = list_of(items, items.size);
    return slice ? slice : CPyList_GetSlice(list, start, stop);
}

static inline int is_place_in(PyObject *list, CPyTagged index) {
    return likely(CPyTagged_CheckShort(index) && index >> 1 < (size_t)Py_SIZE(list));
}

static inline PyObject *List_Get(PyObject *list, CPyTagged index) {
    return is_place_in(list, index) ? Py_NewRef(in_list(list)[index >> 1]) : CPyList_GetItem(list, index);
}

/* Takes over the reference. */
static inline bool List_Set(PyObject *list, CPyTagged index, PyObject *item) {
    if (!is_place_in(list, index)) return CPyList_SetItem(list, index, item);
    PyObject *old = in_list(list)[index >> 1];
    in_list(list)[index >> 1] = item;
    drop(old, 0);
    return true;
}

/* `del log[1:]` keeps the room, which the next hand fills again. */
static int List_Delete(PyObject *list, PyObject *key) {
    PySliceObject *slice = (PySliceObject *)key;
    if (!PyList_CheckExact(list) || !PySlice_Check(key) || !is_small(slice->start) || small_value(slice->start) < 0
        || slice->stop != Py_None || slice->step != Py_None || room_in(list) > 16 * MOST_ROOM)
        return PyObject_DelItem(list, key);
    while (Py_SIZE(list) > small_value(slice->start)) {
        Py_SET_SIZE(list, Py_SIZE(list) - 1);
        drop(in_list(list)[Py_SIZE(list)], 0);
    }
    return 0;
}

/* Any sequence */

static PyObject *Sequence_Sorted(PyObject *sequence) {
    if (!is_plain(sequence) || Py_SIZE(sequence) > LEAST_ROOM) return CPySequence_Sort(sequence);
    for (Py_ssize_t place = 0; place < Py_SIZE(sequence); place++)
        if (!is_small(items_of(sequence)[place])) return CPySequence_Sort(sequence);
    PyObject *list = list_of(all_of(sequence), Py_SIZE(sequence));
    if (!list) return CPySequence_Sort(sequence);
    PyObject **items = in_list(list);
    for (Py_ssize_t next = 1, place; next < Py_SIZE(list); next++) {
        PyObject *item = items[next];
        for (place = next; place && small_value(items[place - 1]) > small_value(item); place--) items[place] = items[place - 1];
        items[place] = item;
    }
    return list;
}

static PyObject *Sequence_Concat(PyObject *first, PyObject *second) {
    PyObject *both = joined_tuples(first, second);
    if (PyList_CheckExact(first) && PyList_CheckExact(second)
        && (both = list_of(all_of(first), Py_SIZE(first) + Py_SIZE(second))))
        added_to(both, all_of(second));
    return both ? both : CPySequence_Concat(first, second);
}

static inline PyObject *Sequence_Extend(PyObject *first, PyObject *second) {
    return extended(first, second) ? Py_NewRef(first) : CPySequence_InPlaceConcat(first, second);
}

/* `+=`, where mypyc does not know the types. */
static inline PyObject *Any_Add(PyObject *first, PyObject *second) {
    if (is_small(first) && PyBool_Check(second)) return Number_Add(first, second == Py_True ? 2 : 0);
    PyObject *both = joined_tuples(first, second);
    return both ? both : PyNumber_InPlaceAdd(first, second);
}

static inline PyObject *Sequence_Repeat(PyObject *sequence, CPyTagged times) {
    if (!PyList_CheckExact(sequence) || Py_SIZE(sequence) != 1 || CPyTagged_CheckLong(times)
        || times > (CPyTagged)LEAST_ROOM << 1)
        return CPySequence_Multiply(sequence, times);
    Py_ssize_t size = CPyTagged_ShortAsSsize_t(times);
    PyObject *item = in_list(sequence)[0], *list = spare_list(size);
    Py_SET_REFCNT(item, Py_REFCNT(item) + size); /* First, since making a list can run the collector. */
    if (unlikely(!list) && !(list = PyList_New(LEAST_ROOM))) CPyError_OutOfMemory();
    Py_SET_SIZE(list, size);
    for (PyObject **place = in_list(list); size--; place++) *place = item;
    return list;
}

/* Parsing the keyword costs more than the rest of a short `zip(a, b, strict=True)`. Equal lengths need no watching. */
static PyObject *Sequence_Zip(PyObject *zip, PyObject *const *arguments, size_t count, PyObject *keywords) {
    int even = count == 2 && is_plain(arguments[0]) && is_plain(arguments[1]) && Py_SIZE(arguments[0]) == Py_SIZE(arguments[1]);
    return PyObject_Vectorcall(zip, arguments, count, even ? NULL : keywords);
}
