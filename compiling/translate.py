"""From Python to C, by mypyc's own steps with our passes between them. pyproject.toml pins the mypy that this fits."""

import sys
import sysconfig
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from mypy.build import BuildResult
from mypy.errors import CompileError
from mypyc.analysis.capsule_deps import find_implicit_op_dependencies
from mypyc.build import construct_groups, get_mypy_config, mypycify
from mypyc.codegen.emitmodule import collect_source_dependencies, compile_ir_to_c, parse_and_typecheck
from mypyc.common import TOP_LEVEL_NAME
from mypyc.errors import Errors
from mypyc.ir.deps import SourceDep
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.module_ir import ModuleIRs
from mypyc.irbuild.main import build_ir
from mypyc.irbuild.mapper import Mapper
from mypyc.namegen import NameGenerator
from mypyc.options import CompilerOptions
from mypyc.transform.borrow_generator_attrs import borrow_generator_attrs
from mypyc.transform.copy_propagation import do_copy_propagation
from mypyc.transform.exceptions import insert_exception_handling
from mypyc.transform.flag_elimination import do_flag_elimination
from mypyc.transform.lower import lower_ir
from mypyc.transform.refcount import insert_ref_count_opcodes
from mypyc.transform.spill import insert_spills
from mypyc.transform.uninit import insert_uninit_checks
from setuptools import Extension

from compiling.effort import SELDOM_FILE, Busy, calls_to, declared_seldom, idle_functions, set_apart
from compiling.passes import calls, containers, dicts, folds, numbers, spares, structs, tree
from compiling.passes.names import Names

LIBRARY = "tallador._engine"
_HEADERS = ("names.h", "spares.h", "structs.h", "numbers.h", "encoding.h", "containers.h", "dicts.h")


def extensions_for(paths: list[Path], busy: Busy, library: str = LIBRARY) -> list[Extension]:
    """Writes the C for these modules under the working folder, and says how to build it."""
    if sysconfig.get_config_var("Py_GIL_DISABLED"):  # Only the GIL guards what the passes remember.
        return mypycify(_arguments(paths), opt_level="2", debug_level="0", group_name=library)
    said = StringIO()
    try:
        with redirect_stdout(said):
            files, needs = _translate(_arguments(paths), busy, library)
    except (CompileError, SystemExit) as failure:  # mypyc crashes on some valid Python, and then prints where.
        complaint = said.getvalue() + "\n".join(failure.messages if isinstance(failure, CompileError) else ())
        rest = [path for path in paths if f"{path}:" not in complaint]
        print(f"{complaint}\nWhat mypyc names here is left interpreted.", file=sys.stderr)
        if rest in (paths, []):
            raise
        return extensions_for(rest, busy, library)
    written = [files], [(need.path, need.include_dirs, need.internal) for need in needs]
    return mypycify(_arguments(paths), opt_level="2", debug_level="0", group_name=library, skip_cgen_input=written)


def _arguments(paths: list[Path]) -> list[str]:
    return ["--follow-imports=silent", "--ignore-missing-imports", "--config-file=", *map(str, paths)]


def _translate(arguments: list[str], busy: Busy, library: str) -> tuple[list[tuple[str, str]], list[SourceDep]]:
    options = CompilerOptions(group_name=library)
    sources, _, mypy_options = get_mypy_config(arguments, None, options, None)
    groups = construct_groups(sources, False, True, library)
    checked = parse_and_typecheck(sources, mypy_options, options, groups)
    checked.manager.metastore.close()
    mapper = Mapper({source.module: library for source in sources})
    c_names = NameGenerator([list(mapper.group_map)])

    modules = _first_ir(checked, mapper, options, Errors(mypy_options))
    busiest = _busiest(modules, busy)
    support = _run_passes(modules, busiest, Names(checked.files), c_names)
    _finish_ir(modules, busiest, options)

    files, idle = [], idle_functions(modules, busy, c_names)
    for name, text in compile_ir_to_c(groups, modules, checked, mapper, options)[library]:
        if "__native_internal" in name:  # The header that declares every function.
            text = declared_seldom(text, idle) + support
        elif "__native" in name and name.endswith(".c"):
            text, seldom = set_apart(text, idle)
            files.append((str(Path(name).with_name(SELDOM_FILE)), seldom))
        files.append((name, text))
    return files, sorted(collect_source_dependencies(modules), key=lambda need: need.path)


def _first_ir(checked: BuildResult, mapper: Mapper, options: CompilerOptions, errors: Errors) -> ModuleIRs:
    trees = [checked.files[name] for name in mapper.group_map]
    tree.apply(trees, checked.types)
    checked.manager.errors.set_file("<mypyc>", module=None, scope=None, options=checked.manager.options)
    modules = build_ir(trees, checked.graph, checked.types, mapper, options, errors)
    if errors.num_errors:
        raise CompileError(errors.new_messages())
    return modules


def _busiest(modules: ModuleIRs, busy: Busy) -> list[FuncIR]:
    # A module's own code runs once, while its names are still being bound.
    functions = [each for module in modules.values() for each in module.functions if each.name != TOP_LEVEL_NAME]
    return sorted((each for each in functions if calls_to(each, busy)), key=lambda each: -calls_to(each, busy))


def _run_passes(modules: ModuleIRs, functions: list[FuncIR], names: Names, c_names: NameGenerator) -> str:
    """On these functions. Returns the C that the changed code calls."""
    layouts = structs.Structs(names)
    for module in modules.values():
        dicts.recall_items(module.functions, functions)
    for function in functions:
        layouts.apply(function)
    direct = calls.DirectCalls(functions, c_names)
    for function in functions:
        direct.apply(function)
        folds.skip_idle_calls(function, layouts.tests)
        numbers.add_directly(function)
        containers.apply(function, names)
        spares.fill_tuples(function)
        names.look_up_once(function)
        numbers.box_and_unbox(function)
    headers = [(Path(__file__).parent / "passes" / name).read_text("utf-8") for name in _HEADERS]
    return "\n".join([names.tables(), layouts.tables(), *headers, direct.callers()])


def _finish_ir(modules: ModuleIRs, busiest: list[FuncIR], options: CompilerOptions) -> None:
    """Error handling and reference counts are mypyc's work, so no pass has to get them right."""
    for module in modules.values():
        generators = {each.env_user_function: each for each in module.classes}
        for function in module.functions:
            insert_uninit_checks(function, options.strict_traceback_checks)
            insert_exception_handling(function, options.strict_traceback_checks)
            if function in generators:
                borrow_generator_attrs(function, generators[function])
            insert_ref_count_opcodes(function)
            if function in generators:
                insert_spills(function, generators[function])
            lower_ir(function, options)
            module.dependencies.update(find_implicit_op_dependencies(function) or ())
            do_copy_propagation(function, options)
            do_flag_elimination(function, options)
    for function in busiest:
        containers.call_the_quicker(function)
        spares.keep_the_dropped(function)
