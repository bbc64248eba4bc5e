"""Two changes to Numba's way of compiling, which save a third of its time.

Most of our functions are only ever inlined. Numba would optimise each one and make machine code
of it, and then do both again for each of its callers. Here they are left as they are, until the
driver that they end up in is optimised.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core import codegen, compiler
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NopythonTypeInference


class _InlinedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    # Such a function has no address, and so no environment to set.
    codegen = SimpleNamespace(set_env=lambda _name, _environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """With all that it calls. Each function is linked once, not again for each caller."""
        whole, own, others = self._final_module.clone(), [self], dict[Any, None]()
        for library in own:
            for called in library._linking_libraries:
                if not isinstance(called, _InlinedLibrary):
                    others[called] = None
                elif called not in own:
                    own.append(called)
                    whole.link_in(called._final_module, preserve=True)
        for library in others:
            whole.link_in(library._get_module_for_linking(), preserve=True)
        for function in whole.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = Linkage.linkonce_odr
        return whole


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
        state.library = _InlinedLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        (pipeline,) = super().define_pipelines()
        at = [step for step, _ in pipeline.passes].index(NopythonTypeInference)
        pipeline.passes[at] = _Typing, "typing"
        pipeline.finalize()
        return [pipeline]


class _LightLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        options = {"opt": 2, "loop_vectorize": False, "slp_vectorize": False}
        made = self._codegen._module_pass_manager(**options)
        passes, *builder = made if isinstance(made, tuple) else [made]  # Numba 0.61 has no builder
        passes.run(self._final_module, *builder)


class LightlyOptimised(compiler.Compiler):  # type: ignore[misc]
    """A ``pipeline_class``, for a large driver whose loops are too short to gain from SIMD."""

    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _LightLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()
