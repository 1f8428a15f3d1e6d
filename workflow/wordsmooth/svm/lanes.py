"""A short vector of floats as one value in compiled code, with + - * and a few functions.

Each lane holds one SVM, so one instruction serves them all. Left to itself, LLVM vectorises a loop
over SVMs only from 32 up.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, models, overload, register_model

from wordsmooth.files.checksum import file_checksum

# Untyped, since Numba's annotations leave out that a caller omits the first argument.
_intrinsic: Any = intrinsic


class _Lanes(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(name=f"lanes{width}")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, ir.VectorType(ir.FloatType(), kind.width))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, width: int) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    vector = ir.VectorType(ir.FloatType(), width)
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), vector.as_pointer())


def _spread(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    """`value` if it is lanes already, or else a number in every lane."""
    if isinstance(kind, _Lanes):
        return value
    number = context.cast(builder, value, kind, types.float32)
    lanes = ir.Constant(ir.VectorType(ir.FloatType(), width), None)
    for lane in range(width):
        lanes = builder.insert_element(lanes, number, ir.IntType(32)(lane))
    return lanes


@_intrinsic(prefer_literal=True)
def load(_: Any, array: Any, start: Any, width: Any) -> Any:
    """`array[start : start + width]`, for a constant width."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, width.literal_value)
        return builder.load(address, align=4)

    return _Lanes(width.literal_value)(array, types.intp, width), build


@_intrinsic
def store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, lanes.width)
        builder.store(arguments[2], address, align=4)

    return types.void(array, types.intp, lanes), build


@_intrinsic
def any_nonzero(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        nonzero = builder.fcmp_ordered("!=", arguments[0], ir.Constant(arguments[0].type, None))
        bits = ir.IntType(lanes.width)
        return builder.icmp_unsigned("!=", builder.bitcast(nonzero, bits), bits(0))

    return types.boolean(lanes), build


def _lane_by_lane(emit: Callable[[Any, Any, Any], Any]) -> Any:
    """An operation on lanes and either other lanes or a number."""

    def define(_: Any, lanes: Any, other: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            spread = _spread(context, builder, arguments[1], other, lanes.width)
            return emit(builder, arguments[0], spread)

        return lanes(lanes, other), build

    return _intrinsic(define)


def _as_operator(symbol: Callable[..., Any], instruction: str) -> None:
    operation = _lane_by_lane(lambda builder, a, b: getattr(builder, instruction)(a, b))
    overload(symbol, inline="always")(
        lambda a, b: (lambda a, b: operation(a, b)) if isinstance(a, _Lanes) else None
    )


maximum = _lane_by_lane(lambda ir_, a, b: ir_.select(ir_.fcmp_ordered(">", a, b), a, b))
minimum = _lane_by_lane(lambda ir_, a, b: ir_.select(ir_.fcmp_ordered("<", a, b), a, b))
_as_operator(operator.add, "fadd")
_as_operator(operator.sub, "fsub")
_as_operator(operator.mul, "fmul")
_as_operator(operator.truediv, "fdiv")


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile it to run without the GIL. Where no cache can be written, each process does so."""
    # Numba's cache notices edits to the function's own file alone. It files by this name.
    function.__qualname__ += f"_{file_checksum(__file__)[:12]}"
    try:
        return njit(cache=True, nogil=True)(function)
    except RuntimeError:  # there is no folder to cache it in
        return njit(nogil=True)(function)
