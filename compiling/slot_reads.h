/* Included ahead of the C that mypyc writes. It changes no result, and the engine builds without it.
 *
 * mypyc reads a field of an event or a command by looking its name up every time. The interpreter remembers where each
 * field lies, and this does the same. A type's version tag changes whenever the type does, so no entry goes stale.
 */

#include <Python.h>
#include <structmember.h>

#if !defined(Py_GIL_DISABLED) && !defined(PYPY_VERSION) /* Only the GIL guards the table. */

typedef struct {
    PyObject *name;
    unsigned int version;
    int offset; /* 0: this name is no plain field of this type. */
} KnownSlot;

static KnownSlot known_slots[1 << 13];

static inline KnownSlot *entry_for(PyTypeObject *type, PyObject *name) {
    return &known_slots[(uint32_t)(((uintptr_t)name + type->tp_version_tag) * 2654435761u) >> 19];
}

static int offset_of_field(PyTypeObject *type, PyObject *name) {
    if (type->tp_getattro != PyObject_GenericGetAttr || !PyUnicode_CheckExact(name)) return 0;
    PyObject *found = _PyType_Lookup(type, name);
    if (found == NULL || !Py_IS_TYPE(found, &PyMemberDescr_Type)) return 0;
    PyMemberDef *member = ((PyMemberDescrObject *)found)->d_member;
    int plain = member->type == T_OBJECT_EX && (member->flags & ~READONLY) == 0;
    return plain && PyType_IsSubtype(type, PyDescr_TYPE(found)) ? (int)member->offset : 0;
}

__attribute__((noinline)) static PyObject *learn_and_read(PyObject *owner, PyObject *name) {
    PyTypeObject *type = Py_TYPE(owner);
    int offset = offset_of_field(type, name);
    if (type->tp_version_tag != 0) {
        KnownSlot *entry = entry_for(type, name);
        entry->version = type->tp_version_tag;
        entry->offset = offset;
        Py_XSETREF(entry->name, Py_NewRef(name));
    }
    return PyObject_GetAttr(owner, name);
}

__attribute__((noinline, unused)) static PyObject *read_attribute(PyObject *owner, PyObject *name) {
    KnownSlot *entry = entry_for(Py_TYPE(owner), name);
    if (entry->name != name || entry->version != Py_TYPE(owner)->tp_version_tag) return learn_and_read(owner, name);
    PyObject *value = entry->offset ? *(PyObject **)((char *)owner + entry->offset) : NULL;
    return value ? Py_NewRef(value) : PyObject_GetAttr(owner, name);
}

#define PyObject_GetAttr read_attribute

#endif
