/* What the code rewritten by names.py calls. */

static PyObject *constants[CONSTANTS];

/* Each lends its reference. */

static inline PyObject *Constant_Global(PyObject *globals, PyObject *name, int place) {
    return likely(constants[place] != NULL) ? constants[place] : (constants[place] = CPyDict_GetItem(globals, name));
}

static inline PyObject *Constant_Attribute(PyObject *module, PyObject *name, int place) {
    return likely(constants[place] != NULL) ? constants[place] : (constants[place] = PyObject_GetAttr(module, name));
}
