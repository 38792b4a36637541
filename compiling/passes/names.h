/* What the code rewritten by names.py calls. */

static PyObject *constants[CONSTANTS];

static inline PyObject *Constant_Global(PyObject *globals, PyObject *name, int place) {
    if (unlikely(!constants[place])) constants[place] = CPyDict_GetItem(globals, name);
    return Py_XNewRef(constants[place]);
}

static inline PyObject *Constant_Attribute(PyObject *module, PyObject *name, int place) {
    if (unlikely(!constants[place])) constants[place] = PyObject_GetAttr(module, name);
    return Py_XNewRef(constants[place]);
}
