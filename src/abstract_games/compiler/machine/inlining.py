"""Handing Numba a function that is only ever inlined.

Numba would optimise each one and make machine code of it, and then do both again for each of its
callers. These are left as they are until the driver that they end up in is optimised, once.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from numba.core import codegen, compiler
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NopythonTypeInference


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    # Such a function has no address, and so no environment to set.
    codegen = SimpleNamespace(set_env=lambda _name, _environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@register_pass(mutates_CFG=True, analysis_only=False)
class _Typing(NopythonTypeInference):  # type: ignore[misc]
    """Lets a function return a view of an array, which Numba allows only with reference counts."""

    _name = "abstract_games_typing"

    def run_pass(self, state: Any) -> Any:
        context, state.targetctx = state.targetctx, state.targetctx.subtarget(enable_nrt=True)
        try:
            return super().run_pass(state)
        finally:
            state.targetctx = context


class InlinedOnly(compiler.Compiler):  # type: ignore[misc]
    """A ``pipeline_class``, for functions that use no Python object and allocate nothing."""

    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _Library(state.targetctx.codegen(), state.func_id.func_qualname)
        (pipeline,) = super().define_pipelines()
        at = [step for step, _ in pipeline.passes].index(NopythonTypeInference)
        pipeline.passes[at] = _Typing, "typing"
        pipeline.finalize()
        return [pipeline]
