/* What the code rewritten by structs.py calls. A class is studied when it is first met, so nothing here depends on how
 * msgspec laid it out when the engine was built, and a class defined later works like any other. */

#include <structmember.h>

enum { MOST_FIELDS = 20, MOST_SPARES = 32, PIECE = 32 };

typedef struct { char text[PIECE]; size_t size; } Piece; /* Of JSON. */
typedef struct { size_t offset; PyObject *by_default; } Field;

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
    PyObject *name[MOST_FIELDS];
    Piece key[MOST_FIELDS];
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
        || PyType_IS_GC(type) || type->tp_finalize || type->tp_weaklistoffset || type->tp_dictoffset
        || PyObject_HasAttrString((PyObject *)type, "__post_init__"))
        return 0;
    for (Py_ssize_t place = 0; place < fields; place++) {
        Field *field = &layout->field[place];
        if (!(field->offset = offset_of(type, PyUnicode_AsUTF8(PyTuple_GET_ITEM(names, place))))) return 0;
        layout->name[place] = Py_NewRef(PyTuple_GET_ITEM(names, place));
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
        plain = set_piece(&layout->key[place], ",\"%s\":%.0s", key, key);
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

static inline Layout *known_layout(PyTypeObject *type) {
    Layout *layout = *bucket_of(type);
    while (layout && unlikely(layout->type != type)) layout = layout->next;
    return layout;
}

/* A layout keeps its class alive, so that no other can take its address. */
static CPy_NOINLINE Layout *find_layout(PyTypeObject *type) {
    Layout *layout = known_layout(type);
    if (layout) return layout;
    if (!(layout = (Layout *)calloc(1, sizeof(Layout)))) CPyError_OutOfMemory();
    layout->type = (PyTypeObject *)Py_NewRef((PyObject *)type);
    learn(layout);
    layout->next = *bucket_of(type);
    return *bucket_of(type) = layout;
}

static inline Layout *layout_of(PyTypeObject *type) {
    Layout *layout = *bucket_of(type);
    return likely(layout && layout->type == type) ? layout : find_layout(type);
}

static inline PyObject **field_at(PyObject *owner, size_t offset) { return (PyObject **)((char *)owner + offset); }

static inline Layout *Struct_Layout(PyObject *value) { return layout_of(Py_TYPE(value)); }

static inline int Struct_Passes(const Layout *layout, int test) { return layout->passes[test] != 0; }

static inline PyObject *Struct_Read(const Layout *layout, PyObject *owner, PyObject *name, int field) {
    int offset = layout->offset[field];
    if (likely(offset && *field_at(owner, offset))) return Py_NewRef(*field_at(owner, offset));
    return PyObject_GetAttr(owner, name);
}

/* Whatever was put in a class's place is called in the usual way, as `type` itself would be. */
static inline Layout *layout_for(PyObject *callee) {
    return layout_of(likely(PyType_Check(callee)) ? (PyTypeObject *)callee : &PyType_Type);
}

static inline PyObject *blank(Layout *layout) {
    return likely(layout->spares) ? layout->spare[--layout->spares] : PyObject_New(PyObject, layout->type);
}

static inline PyObject *Struct_New(PyObject *type, PyObject *const *arguments, size_t count) {
    Layout *layout = layout_for(type);
    Py_ssize_t given = (Py_ssize_t)count, place = 0, fields = layout->fields;
    if (unlikely(given < layout->least || given > layout->most)) return PyObject_Vectorcall(type, arguments, count, NULL);
    PyObject *made = blank(layout);
    if (unlikely(!made)) return NULL;
    for (; place < given; place++) *field_at(made, layout->field[place].offset) = Py_NewRef(arguments[place]);
    for (; place < fields; place++) *field_at(made, layout->field[place].offset) = Py_NewRef(layout->field[place].by_default);
    return made;
}

/* From a value for each field, and then those that are named, which may not be among the first `given`. NULL, with no
 * error, unless every name is a field's and every field has a value. */
static PyObject *with_named(Layout *layout, PyObject **values, Py_ssize_t given, PyObject *const *named, PyObject *names) {
    for (Py_ssize_t each = 0; each < PyTuple_GET_SIZE(names); each++) {
        Py_ssize_t place = layout->fields - 1;
        while (place >= given && layout->name[place] != PyTuple_GET_ITEM(names, each)) place--;
        if (place < given) return NULL;
        values[place] = named[each];
    }
    for (Py_ssize_t place = 0; place < layout->fields; place++)
        if (!values[place]) return NULL;
    PyObject *made = blank(layout);
    if (!made) CPyError_OutOfMemory();
    for (Py_ssize_t place = 0; place < layout->fields; place++)
        *field_at(made, layout->field[place].offset) = Py_NewRef(values[place]);
    return made;
}

static PyObject *Struct_NewByName(PyObject *type, PyObject *const *arguments, size_t count, PyObject *names) {
    Layout *layout = layout_for(type);
    PyObject *values[MOST_FIELDS], *made = NULL;
    Py_ssize_t given = (Py_ssize_t)count;
    if (given <= layout->most) {
        for (Py_ssize_t place = 0; place < layout->fields; place++)
            values[place] = place < given ? arguments[place] : layout->field[place].by_default;
        made = with_named(layout, values, given, arguments + given, names);
    }
    return made ? made : PyObject_Vectorcall(type, arguments, count, names);
}

static PyObject *Struct_Replace(PyObject *replace, PyObject *const *arguments, size_t count, PyObject *names) {
    PyObject *values[MOST_FIELDS], *made = NULL;
    if (count == 1) {
        Layout *layout = Struct_Layout(arguments[0]);
        for (Py_ssize_t place = 0; place < layout->fields; place++)
            values[place] = *field_at(arguments[0], layout->field[place].offset);
        made = with_named(layout, values, 0, arguments + 1, names);
    }
    return made ? made : PyObject_Vectorcall(replace, arguments, count, names);
}

/* 0 unless it is a plain Struct of a known class, which is then emptied and kept or freed. */
static inline int spare_struct(PyObject *dead, int depth) {
    Layout *layout = known_layout(Py_TYPE(dead));
    if (!layout || !layout->fields) return 0;
    drop_all(field_at(dead, sizeof(PyObject)), layout->fields, depth + 1); /* They are all that it holds. */
    if (likely(layout->spares < MOST_SPARES)) {
        Py_SET_REFCNT(dead, 1);
        layout->spare[layout->spares++] = dead;
    } else {
        layout->type->tp_free(dead);
        Py_DECREF(layout->type);
    }
    return 1;
}
