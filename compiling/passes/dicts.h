/* What the code rewritten by dicts.py calls. An entry keeps its key alive, so an address is enough to know it by. The
 * table is small: one that does not stay in the processor's cache is slower than the dict. */

typedef struct { PyObject *dict, *key, *item; } Found;

static Found found_items[512];

static inline Found *entry_for(PyObject *dict, PyObject *key) {
    return &found_items[(uint32_t)((uint32_t)((uintptr_t)dict + (uintptr_t)key) * 2654435761u) >> 23];
}

static CPy_NOINLINE PyObject *look_up_item(PyObject *dict, PyObject *key) {
    PyObject *item = CPyDict_GetItem(dict, key);
    if (item && PyDict_CheckExact(dict) && (PyType_Check(key) || PyUnicode_CheckExact(key))) {
        Found *entry = entry_for(dict, key), old = *entry;
        entry->dict = dict;
        entry->key = Py_NewRef(key);
        entry->item = item; /* The dict keeps it alive. */
        Py_XDECREF(old.key);
    }
    return item;
}

static inline PyObject *Recall_Item(PyObject *dict, PyObject *key) {
    Found *entry = entry_for(dict, key);
    return likely(entry->key == key && entry->dict == dict) ? Py_NewRef(entry->item) : look_up_item(dict, key);
}

static inline int Recall_Contains(PyObject *dict, PyObject *key) {
    Found *entry = entry_for(dict, key);
    return entry->key == key && entry->dict == dict ? 1 : PyDict_Contains(dict, key);
}
