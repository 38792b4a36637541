/* What the code rewritten by answers.py calls. An entry keeps its question alive, so an address is enough to know it
 * by. A new answer takes the place of an old one, so memory is bounded. */

typedef struct { void *asked_of; PyObject *question; CPyTagged detail; PyObject *answer; } Answer;

static Answer answers[1 << 14];

/* An answer is in this entry or the next. */
static inline Answer *pair_for(void *asked_of, PyObject *question, CPyTagged detail) {
    uint32_t mixed = (uint32_t)((uintptr_t)asked_of + ((uintptr_t)question << 1) + detail);
    return &answers[(uint32_t)(mixed * 2654435761u) >> 19 << 1];
}

static inline int is_for(Answer *entry, void *asked_of, PyObject *question, CPyTagged detail) {
    return entry->question == question && entry->detail == detail && entry->asked_of == asked_of;
}

/* Borrowed, or NULL. */
static inline PyObject *recall(void *asked_of, PyObject *question, CPyTagged detail) {
    Answer *entry = pair_for(asked_of, question, detail);
    if (likely(is_for(entry, asked_of, question, detail))) return entry->answer;
    return is_for(entry + 1, asked_of, question, detail) ? entry[1].answer : NULL;
}

static void remember(void *asked_of, PyObject *question, CPyTagged detail, PyObject *answer) {
    Answer *entry = pair_for(asked_of, question, detail), old = entry[1];
    entry[1] = entry[0];
    entry->asked_of = asked_of;
    entry->question = Py_NewRef(question);
    entry->detail = detail;
    entry->answer = Py_NewRef(answer);
    Py_XDECREF(old.question);
    Py_XDECREF(old.answer);
}

/* Equal answers are made one object, or each way of reaching the same seats would be a new question. */
static CPy_NOINLINE PyObject *work_out_seats(void *source, PyObject *seats, CPyTagged seat) {
    static PyObject *all_seats;
    PyObject *answer = ((PyObject *(*)(PyObject *, CPyTagged))source)(seats, seat);
    if (!answer || CPyTagged_CheckLong(seat) || !PyTuple_CheckExact(seats)) return answer;
    for (Py_ssize_t place = 0; place < PyTuple_GET_SIZE(answer); place++)
        if (!PyLong_CheckExact(PyTuple_GET_ITEM(answer, place))) return answer;
    if (!all_seats && !(all_seats = PyDict_New())) CPyError_OutOfMemory();
    if (PyDict_GET_SIZE(all_seats) > (Py_ssize_t)Py_ARRAY_LENGTH(answers)) PyDict_Clear(all_seats);
    Py_SETREF(answer, Py_XNewRef(PyDict_SetDefault(all_seats, answer, answer)));
    if (answer) remember(source, seats, seat, answer);
    return answer;
}

static inline PyObject *Recall_Seats(void *source, PyObject *seats, CPyTagged seat) {
    PyObject *known = recall(source, seats, seat);
    return likely(known != NULL) ? Py_NewRef(known) : work_out_seats(source, seats, seat);
}

/* Keys that are made afresh for each look-up would only push out the others. */
static CPy_NOINLINE PyObject *look_up_item(PyObject *dict, PyObject *key) {
    PyObject *item = CPyDict_GetItem(dict, key);
    int lasting = PyType_Check(key) || (PyUnicode_CheckExact(key) && Py_REFCNT(key) > 2);
    if (item && lasting && PyDict_CheckExact(dict)) remember(dict, key, 0, item);
    return item;
}

static inline PyObject *Recall_Item(PyObject *dict, PyObject *key) {
    PyObject *known = recall(dict, key, 0);
    return likely(known != NULL) ? Py_NewRef(known) : look_up_item(dict, key);
}

static inline int Recall_Contains(PyObject *dict, PyObject *key) {
    return recall(dict, key, 0) ? 1 : PyDict_Contains(dict, key);
}
