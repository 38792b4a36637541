/* What the code rewritten by structs.py calls. A class is studied when it is first met, so nothing here depends on how
 * msgspec laid it out when the engine was built, and a class defined later works like any other. */

#include <structmember.h>

enum { MOST_FIELDS = 12, MOST_SPARES = 32, PIECE = 32 };

typedef struct { char text[PIECE]; size_t size; } Piece; /* Of JSON. */
typedef struct { int offset; PyObject *by_default; Piece key; } Field;

typedef struct Layout {
    PyTypeObject *type;
    struct Layout *next;           /* In its bucket. */
    char passes[TESTS];
    unsigned short offset[FIELDS]; /* For each of field_names; 0 where it is no plain field. */
    /* The rest is only for a Struct that is nothing but its fields. */
    Py_ssize_t least, most;        /* Positional arguments. For any other class, `least` is above `most`. */
    Piece opening;                 /* Empty unless it is written as an event is. */
    Py_ssize_t fields, spares;
    Field field[MOST_FIELDS];
    PyObject *spare[MOST_SPARES];  /* Emptied, and referred to by nothing else. */
} Layout;

/* A new reference, or NULL with no error set. */
static PyObject *attribute_or_null(void *owner, const char *name) {
    PyObject *found = owner ? PyObject_GetAttrString((PyObject *)owner, name) : NULL;
    if (!found) PyErr_Clear();
    return found;
}

static unsigned short offset_of(PyTypeObject *type, const char *name) {
    PyObject *found = attribute_or_null(type, name);
    Py_ssize_t offset = 0;
    if (found && Py_IS_TYPE(found, &PyMemberDescr_Type) && PyType_IsSubtype(type, PyDescr_TYPE(found))) {
        PyMemberDef *member = ((PyMemberDescrObject *)found)->d_member;
        if (member->type == T_OBJECT_EX && type->tp_getattro == PyObject_GenericGetAttr) offset = member->offset;
    }
    Py_XDECREF(found);
    return offset <= USHRT_MAX ? (unsigned short)offset : 0;
}

/* Any other default may stand for a factory, or for there being none. */
static int is_plain_default(PyObject *value) {
    return value == Py_None || PyBool_Check(value) || PyLong_CheckExact(value) || PyUnicode_CheckExact(value)
        || PyTuple_CheckExact(value);
}

static int learn_to_build(Layout *layout, PyObject *names, PyObject *defaults, PyObject *positional) {
    PyTypeObject *type = layout->type;
    Py_ssize_t fields = PyTuple_GET_SIZE(names), first_default = fields - PyTuple_GET_SIZE(defaults), least = 0;
    if (fields > MOST_FIELDS || type->tp_basicsize != (Py_ssize_t)(sizeof(PyObject) + fields * sizeof(PyObject *))
        || PyType_IS_GC(type) || type->tp_finalize || PyObject_HasAttrString((PyObject *)type, "__post_init__"))
        return 0;
    for (Py_ssize_t place = 0; place < fields; place++) {
        Field *field = &layout->field[place];
        if (!(field->offset = offset_of(type, PyUnicode_AsUTF8(PyTuple_GET_ITEM(names, place))))) return 0;
        PyObject *value = place < first_default ? NULL : PyTuple_GET_ITEM(defaults, place - first_default);
        if (value && is_plain_default(value)) field->by_default = Py_NewRef(value);
        else least = place + 1;
    }
    layout->fields = fields;
    layout->least = least;
    layout->most = PyTuple_GET_SIZE(positional);
    return 1;
}

/* `pattern` has a place for each of two names. Fails unless they need no escapes, and fit. */
static int set_piece(Piece *piece, const char *pattern, PyObject *first, PyObject *second) {
    if (!first || !PyUnicode_Check(first) || PyUnicode_IsIdentifier(first) != 1) return 0;
    if (!second || !PyUnicode_Check(second) || PyUnicode_IsIdentifier(second) != 1) return 0;
    int size = PyOS_snprintf(piece->text, PIECE, pattern, PyUnicode_AsUTF8(first), PyUnicode_AsUTF8(second));
    piece->size = 0 < size && size < PIECE ? (size_t)size : 0;
    return piece->size != 0;
}

static void learn_to_write(Layout *layout) {
    PyObject *config = attribute_or_null(layout->type, "__struct_config__");
    PyObject *keys = attribute_or_null(layout->type, "__struct_encode_fields__");
    PyObject *omits = attribute_or_null(config, "omit_defaults"), *array = attribute_or_null(config, "array_like");
    PyObject *tag_field = attribute_or_null(config, "tag_field"), *tag = attribute_or_null(config, "tag");
    int plain = omits == Py_True && array == Py_False && keys && PyTuple_Check(keys);
    for (Py_ssize_t place = 0; plain && place < layout->fields; place++) {
        PyObject *key = PyTuple_GET_ITEM(keys, place);
        plain = set_piece(&layout->field[place].key, ",\"%s\":%.0s", key, key);
    }
    if (plain) set_piece(&layout->opening, "{\"%s\":\"%s\"", tag_field, tag);
    PyObject *held[] = {config, keys, omits, array, tag_field, tag};
    for (size_t place = 0; place < Py_ARRAY_LENGTH(held); place++) Py_XDECREF(held[place]);
}

static void learn(Layout *layout) {
    PyTypeObject *type = layout->type;
    layout->least = 1;
    PyObject *names = attribute_or_null(type, "__struct_fields__");
    if (!names) return;
    for (int place = 0; field_names[place]; place++) layout->offset[place] = offset_of(type, field_names[place]);
    for (int place = 0; tested_classes[place].name; place++) {
        /* A class whose module is not loaded has no instance and no subclass yet. */
        PyObject *module = PyDict_GetItemString(PyImport_GetModuleDict(), tested_classes[place].module);
        PyObject *tested = attribute_or_null(module, tested_classes[place].name);
        if (tested && PyType_Check(tested) && PyType_IsSubtype(type, (PyTypeObject *)tested))
            layout->passes[tested_classes[place].test] = 1;
        Py_XDECREF(tested);
    }
    PyObject *defaults = attribute_or_null(type, "__struct_defaults__");
    PyObject *positional = attribute_or_null(type, "__match_args__");
    if (defaults && positional && PyTuple_Check(names) && PyTuple_Check(defaults) && PyTuple_Check(positional)
        && learn_to_build(layout, names, defaults, positional))
        learn_to_write(layout);
    Py_DECREF(names);
    Py_XDECREF(defaults);
    Py_XDECREF(positional);
}

static Layout *layouts[4096];

static inline Layout **bucket_of(PyTypeObject *type) {
    return &layouts[(uint32_t)((uint32_t)(uintptr_t)type * 2654435761u) >> 20];
}

/* A layout keeps its class alive, so that no other can take its address. */
static CPy_NOINLINE Layout *find_layout(PyTypeObject *type) {
    for (Layout *known = *bucket_of(type); known; known = known->next)
        if (known->type == type) return known;
    Layout *layout = (Layout *)calloc(1, sizeof(Layout));
    if (!layout) CPyError_OutOfMemory();
    layout->type = (PyTypeObject *)Py_NewRef((PyObject *)type);
    learn(layout);
    layout->next = *bucket_of(type);
    return *bucket_of(type) = layout;
}

static inline Layout *layout_of(PyTypeObject *type) {
    Layout *layout = *bucket_of(type);
    return likely(layout && layout->type == type) ? layout : find_layout(type);
}

static inline PyObject **field_at(PyObject *owner, int offset) { return (PyObject **)((char *)owner + offset); }

static inline Layout *Struct_Layout(PyObject *value) { return layout_of(Py_TYPE(value)); }

static inline int Struct_Passes(const Layout *layout, int test) { return layout->passes[test] != 0; }

static inline PyObject *Struct_Read(const Layout *layout, PyObject *owner, PyObject *name, int field) {
    int offset = layout->offset[field];
    if (likely(offset && *field_at(owner, offset))) return Py_NewRef(*field_at(owner, offset));
    return PyObject_GetAttr(owner, name);
}

static PyObject *Struct_New(PyObject *type, PyObject *const *arguments, size_t count) {
    Layout *layout = PyType_Check(type) ? layout_of((PyTypeObject *)type) : NULL;
    Py_ssize_t given = (Py_ssize_t)count;
    if (unlikely(!layout || given < layout->least || given > layout->most))
        return PyObject_Vectorcall(type, arguments, count, NULL);
    PyObject *made = layout->spares ? layout->spare[--layout->spares] : PyObject_New(PyObject, layout->type);
    if (unlikely(!made)) return NULL;
    for (Py_ssize_t place = 0; place < layout->fields; place++) {
        const Field *field = &layout->field[place];
        *field_at(made, field->offset) = Py_NewRef(place < given ? arguments[place] : field->by_default);
    }
    return made;
}

static void keep_spare(PyObject *dying) {
    Layout *layout = Struct_Layout(dying);
    if (!layout->fields) return;
    for (Py_ssize_t place = 0; place < layout->fields; place++) Py_CLEAR(*field_at(dying, layout->field[place].offset));
    if (layout->spares < MOST_SPARES) layout->spare[layout->spares++] = Py_NewRef(dying);
}

/* Called just before a reference is dropped. If it is the last to a plain Struct, that is emptied and kept. */
static inline void Struct_Spare(PyObject *value) {
    if (Py_REFCNT(value) == 1) keep_spare(value);
}

static int Structs_Delete(PyObject *list, PyObject *key) {
    PySliceObject *slice = (PySliceObject *)key;
    if (PyList_CheckExact(list) && PySlice_Check(key) && PyLong_CheckExact(slice->start) && slice->stop == Py_None
        && slice->step == Py_None) {
        Py_ssize_t place = PyNumber_AsSsize_t(slice->start, NULL);
        for (; 0 <= place && place < PyList_GET_SIZE(list); place++) Struct_Spare(PyList_GET_ITEM(list, place));
    }
    return PyObject_DelItem(list, key);
}
