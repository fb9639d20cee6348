package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.tensor.DataType;
import java.util.Optional;

/** Spells quantisation as float arithmetic that gives the same integers. */
final class Rounding {
  /** A float below 2^22 plus this has no fraction left: it was rounded, with ties to even. */
  private static final double ROUNDER = 0x1.8p23;

  private static final double UINT8_STEPS = 255;

  /** What DynamicQuantizeLinear finds: the codes less their zero point, and the scale. */
  record Dynamic(Value steps, Value scale) {}

  private Rounding() {}

  static boolean hasItsOps(Editor editor) {
    return editor.hasBuiltIn(
        "Div",
        "Clip",
        "Add",
        "Sub",
        "Mul",
        "Min",
        "Max",
        "Where",
        "Equal",
        "ReduceMin",
        "ReduceMax");
  }

  /** Returns whether a node's scale and zero point are one constant number each. */
  static boolean isPerTensor(Node node) {
    return node.input(1).dataType() == DataType.FLOAT32
        && node.reads().stream().skip(1).allMatch(read -> Spellings.scalar(read).isPresent());
  }

  /** Returns the node that makes a reader's codes, if {@link #steps} can stand in for it. */
  static Optional<Node> quantiserOf(Editor editor, Value codes, Node reader) {
    return codes
        .producer()
        .filter(
            node -> node.is("QuantizeLinear") && editor.mayJoin(node, reader) && isPerTensor(node))
        .filter(
            node -> node.input(0).dataType() == DataType.FLOAT32 && codes.dataType().isInteger())
        .filter(node -> node.attributes().getInt("precision", 0) == 0);
  }

  /** Returns the number in a constant input, or 0 if it is left out. */
  static double number(Node node, int input) {
    return node.hasInput(input) ? Spellings.scalar(node.input(input)).orElseThrow() : 0;
  }

  /** Returns the codes of a QuantizeLinear, less the reader's zero point. */
  static Value steps(Emitter emitter, Node quantise, double readersZero) {
    DataType codes = quantise.output(0).dataType();
    Value x = quantise.input(0);
    double zero = number(quantise, 2);
    Value scaled =
        number(quantise, 1) == 1 ? x : emitter.div(x, emitter.scalarLike(x, number(quantise, 1)));
    Value clipped =
        emitter.apply(
            "Clip",
            scaled,
            emitter.scalarLike(x, codes.lowest() - zero),
            emitter.scalarLike(x, codes.largest() - zero));
    return roundedPlus(emitter, clipped, zero - readersZero);
  }

  static Dynamic dynamic(Emitter emitter, Value x) {
    Value nought = emitter.scalarLike(x, 0);
    Value top = emitter.scalarLike(x, UINT8_STEPS);
    Value least =
        emitter.apply("Min", emitter.op("ReduceMin", x).with("keepdims", false).output(), nought);
    Value most =
        emitter.apply("Max", emitter.op("ReduceMax", x).with("keepdims", false).output(), nought);
    Value scale =
        emitter.apply(
            "Where",
            emitter.apply("Equal", most, least),
            emitter.scalarLike(x, 1),
            emitter.div(emitter.sub(most, least), top));
    Value exact =
        emitter.apply(
            "Clip", emitter.div(least, scale), emitter.scalarLike(x, -UINT8_STEPS), nought);
    Value lowest = roundedPlus(emitter, exact, 0);
    Value clipped = emitter.apply("Clip", emitter.div(x, scale), lowest, emitter.add(lowest, top));
    return new Dynamic(roundedPlus(emitter, clipped, 0), scale);
  }

  private static Value roundedPlus(Emitter emitter, Value x, double integer) {
    return emitter.sub(
        emitter.add(x, emitter.scalarLike(x, ROUNDER)), emitter.scalarLike(x, ROUNDER - integer));
  }
}
