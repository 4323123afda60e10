"""Jinja with less work for each call and each value, which is most of what a page costs. Its output is the same."""

from collections.abc import Callable, MutableMapping
from functools import cache
from html import escape as _escaped_tags
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_PLAIN = (FunctionType, MethodType, BuiltinFunctionType, type(cache(len)))


class _Generator(CodeGenerator):
    """Through the two hooks that Jinja's own `NativeCodeGenerator` uses."""

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.written(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class _Context(Context):
    def call(self, called: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if type(called) is Macro:
            args = self.eval_ctx, *args
        elif hasattr(called, "jinja_pass_arg") or not isinstance(called, _PLAIN):
            return super().call(called, *args, **kwargs)
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        return called(*args, **kwargs)


class QuickEnvironment(Environment):
    """It always escapes. Its `finalize` must leave texts and whole numbers as they are."""

    code_generator_class, context_class = _Generator, _Context
    finalize: Callable[[object], object]

    def written(self, value: Any) -> str:
        kind = type(value)
        if kind is Markup:
            written: str = value
            return written
        if kind is str:
            return _escaped_tags(value, quote=False).replace('"', "&#34;").replace("'", "&#39;")
        return str(value) if kind is int else escape(self.finalize(value))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy. Jinja's own chain of two mappings is slow to go through, and every `import` does so."""
        return {**self.globals, **(d or {})}
