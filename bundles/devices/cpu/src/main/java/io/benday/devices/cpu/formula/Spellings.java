package io.benday.devices.cpu.formula;

import static io.benday.devices.cpu.loops.Primitive.ABS;
import static io.benday.devices.cpu.loops.Primitive.ADD;
import static io.benday.devices.cpu.loops.Primitive.DIV;
import static io.benday.devices.cpu.loops.Primitive.EQUAL;
import static io.benday.devices.cpu.loops.Primitive.ERF;
import static io.benday.devices.cpu.loops.Primitive.EXP;
import static io.benday.devices.cpu.loops.Primitive.GREATER;
import static io.benday.devices.cpu.loops.Primitive.GREATER_OR_EQUAL;
import static io.benday.devices.cpu.loops.Primitive.LOG;
import static io.benday.devices.cpu.loops.Primitive.MAX;
import static io.benday.devices.cpu.loops.Primitive.MIN;
import static io.benday.devices.cpu.loops.Primitive.MUL;
import static io.benday.devices.cpu.loops.Primitive.SQRT;
import static io.benday.devices.cpu.loops.Primitive.SUB;
import static io.benday.devices.cpu.loops.Primitive.TANH;
import static java.util.Map.entry;

import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.ops.Activation;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** How each element-wise ONNX op is written in primitives. Booleans are the floats 1 and 0. */
public final class Spellings {
  /** Writes one node into a formula, and returns its result's term. */
  private interface Spelling {
    int spell(Formula f, Node node, IntUnaryOperator input);
  }

  /** Before this, the ops broadcast by other rules, which are left to their plain kernels. */
  private static final int FIRST_OPSET = 7;

  private static final int CLIP_INPUTS_SINCE = 11;

  private static final int MAX_POWER = 4;

  /** The one op here that is not ONNX's. */
  public static final OpId SCALE = OpId.graphcore("Scale");

  private static final Map<String, Spelling> BY_TYPE =
      Map.ofEntries(
          entry("Add", folded(ADD)),
          entry("Sum", folded(ADD)),
          entry("Sub", folded(SUB)),
          entry("Mul", folded(MUL)),
          entry("Div", folded(DIV)),
          entry("Max", folded(MAX)),
          entry("Min", folded(MIN)),
          entry("And", folded(MUL)),
          entry("Or", folded(MAX)),
          entry("Equal", folded(EQUAL)),
          entry("Greater", folded(GREATER)),
          entry("GreaterOrEqual", folded(GREATER_OR_EQUAL)),
          entry("Less", swapped(GREATER)),
          entry("LessOrEqual", swapped(GREATER_OR_EQUAL)),
          entry("Sqrt", unary((f, _, x) -> f.apply(SQRT, x))),
          entry("Abs", unary((f, _, x) -> f.apply(ABS, x))),
          entry("Exp", unary((f, _, x) -> f.apply(EXP, x))),
          entry("Log", unary((f, _, x) -> f.apply(LOG, x))),
          entry("Softplus", unary((f, _, x) -> softplus(f, x))),
          entry("Mish", unary((f, _, x) -> f.apply(MUL, x, f.apply(TANH, softplus(f, x))))),
          entry("Elu", unary((f, a, x) -> elu(f, x, a.getFloat("alpha", 1)))),
          entry("Selu", unary(Spellings::selu)),
          entry("Celu", unary(Spellings::celu)),
          entry(
              "Softsign",
              unary((f, _, x) -> f.apply(DIV, x, f.apply(ADD, f.literal(1), f.apply(ABS, x))))),
          entry(
              "ThresholdedRelu",
              unary(
                  (f, a, x) ->
                      f.select(
                          f.apply(GREATER, x, f.literal(a.getFloat("alpha", 1))),
                          x,
                          f.literal(0)))),
          entry("Sign", unary((f, _, x) -> sign(f, x))),
          entry("Round", unary((f, _, x) -> round(f, x))),
          entry("Floor", unary((f, _, x) -> floor(f, x))),
          entry("Ceil", unary((f, _, x) -> negated(f, floor(f, negated(f, x))))),
          entry("Erf", unary((f, _, x) -> f.apply(ERF, x))),
          entry("Tanh", unary((f, _, x) -> f.apply(TANH, x))),
          entry("Cast", unary((_, _, x) -> x)),
          entry("Not", unary((f, _, x) -> f.apply(EQUAL, x, f.literal(0)))),
          entry("IsNaN", unary((f, _, x) -> f.apply(SUB, f.literal(1), f.apply(EQUAL, x, x)))),
          entry("Neg", unary((f, _, x) -> negated(f, x))),
          entry("Scale", unary((f, a, x) -> f.apply(MUL, x, f.literal(a.getFloat("scale", 1))))),
          entry("Reciprocal", unary((f, _, x) -> f.apply(DIV, f.literal(1), x))),
          entry("Relu", unary((f, _, x) -> f.apply(MAX, x, f.literal(0)))),
          entry("Sigmoid", unary((f, _, x) -> sigmoid(f, x))),
          entry("Gelu", unary(Spellings::gelu)),
          entry("Swish", unary(Spellings::swish)),
          entry("HardSwish", unary((f, _, x) -> f.apply(MUL, x, ramp(f, x, 1.0 / 6, 0.5)))),
          entry(
              "HardSigmoid",
              unary((f, a, x) -> ramp(f, x, a.getFloat("alpha", 0.2f), a.getFloat("beta", 0.5f)))),
          entry("LeakyRelu", unary((f, a, x) -> leak(f, x, f.literal(a.getFloat("alpha", 0.01f))))),
          entry("PRelu", (f, _, input) -> leak(f, input.applyAsInt(0), input.applyAsInt(1))),
          entry(
              "Where",
              (f, _, input) ->
                  f.select(input.applyAsInt(0), input.applyAsInt(1), input.applyAsInt(2))),
          entry("Clip", Spellings::clip),
          entry("Pow", Spellings::power));

  private Spellings() {}

  public static Set<OpId> ops() {
    return BY_TYPE.keySet().stream()
        .map(type -> type.equals(SCALE.type()) ? SCALE : OpId.onnx(type))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Returns whether a node can be computed in floats, with the results of its own types. */
  public static boolean covers(Node node) {
    String type = node.op().type();
    boolean standard =
        node.is(type) && BY_TYPE.containsKey(type) && node.op().version() >= FIRST_OPSET;
    if (!(standard || node.is(SCALE)) || node.isDynamic()) {
      return false;
    }
    if (node.is("Cast")) {
      return node.output(0).dataType() == DataType.FLOAT32
          && node.input(0).dataType() != DataType.STRING;
    }
    if (node.is("Pow")) {
      double exponent = scalar(node.input(1)).orElse(0);
      return node.input(0).dataType() == DataType.FLOAT32
          && exponent != 0
          && Math.abs(exponent) <= MAX_POWER;
    }
    if (node.is("Equal") && node.reads().stream().anyMatch(Spellings::holdsSmallIntegers)) {
      return true;
    }
    return node.reads().stream()
        .map(Value::dataType)
        .allMatch(t -> t == DataType.FLOAT32 || t == DataType.BOOL);
  }

  /**
   * Returns whether a value is a constant, such as class numbers, that no other integer rounds to.
   */
  private static boolean holdsSmallIntegers(Value value) {
    return value
        .constant()
        .filter(data -> data.dataType() == DataType.INT64 || data.dataType() == DataType.INT32)
        .filter(data -> Arrays.stream(data.toDoubleArray()).allMatch(n -> Math.abs(n) < 1 << 24))
        .isPresent();
  }

  /** Returns the number in a constant of one element. */
  public static OptionalDouble scalar(Value value) {
    Optional<Tensor> data =
        value.constant().filter(t -> t.size() == 1 && t.dataType() != DataType.STRING);
    return data.isPresent() ? OptionalDouble.of(data.get().getDouble(0)) : OptionalDouble.empty();
  }

  static int spell(Formula f, Node node, IntUnaryOperator input) {
    return Objects.requireNonNull(BY_TYPE.get(node.op().type())).spell(f, node, input);
  }

  private interface Unary {
    int spell(Formula f, Attributes attributes, int x);
  }

  private static Spelling unary(Unary unary) {
    return (f, node, input) -> unary.spell(f, node.attributes(), input.applyAsInt(0));
  }

  private static Spelling folded(Primitive function) {
    return (f, node, input) -> {
      int result = input.applyAsInt(0);
      for (int index = 1; index < node.inputCount(); index++) {
        result = f.apply(function, result, input.applyAsInt(index));
      }
      return result;
    };
  }

  private static Spelling swapped(Primitive function) {
    return (f, _, input) -> f.apply(function, input.applyAsInt(1), input.applyAsInt(0));
  }

  private static int sigmoid(Formula f, int x) {
    int decay = f.apply(EXP, f.apply(MUL, x, f.literal(-1)));
    return f.apply(DIV, f.literal(1), f.apply(ADD, f.literal(1), decay));
  }

  /** The ratio makes up for the rounding of 1 + e, which would swamp a small e. */
  private static int softplus(Formula f, int x) {
    int e = f.apply(EXP, f.apply(MUL, f.apply(ABS, x), f.literal(-1)));
    int sum = f.apply(ADD, e, f.literal(1));
    int kept = f.apply(SUB, sum, f.literal(1));
    int log = f.select(kept, f.apply(MUL, f.apply(LOG, sum), f.apply(DIV, e, kept)), e);
    return f.apply(ADD, f.apply(MAX, x, f.literal(0)), log);
  }

  private static int elu(Formula f, int x, double alpha) {
    int below = f.apply(MUL, expm1(f, x), f.literal(alpha));
    return f.select(f.apply(GREATER, f.literal(0), x), below, x);
  }

  /** e^x - 1 is 2t / (1 - t) with t = tanh(x / 2), which loses no digits near 0 or below. */
  private static int expm1(Formula f, int x) {
    int t = f.apply(TANH, f.apply(MUL, x, f.literal(0.5)));
    return f.apply(DIV, f.apply(ADD, t, t), f.apply(SUB, f.literal(1), t));
  }

  private static int selu(Formula f, Attributes attributes, int x) {
    int unit = elu(f, x, attributes.getFloat("alpha", 1.6732632f));
    return f.apply(MUL, unit, f.literal(attributes.getFloat("gamma", 1.050701f)));
  }

  /** With a negative alpha, the exponential grows where x is below 0. */
  private static int celu(Formula f, Attributes attributes, int x) {
    int alpha = f.literal(attributes.getFloat("alpha", 1));
    int scaled = f.apply(DIV, x, alpha);
    int growth = f.apply(SUB, f.apply(EXP, scaled), f.literal(1));
    int below = f.select(f.apply(GREATER, scaled, f.literal(1)), growth, expm1(f, scaled));
    return f.select(f.apply(GREATER, f.literal(0), x), f.apply(MUL, alpha, below), x);
  }

  private static int negated(Formula f, int x) {
    return f.apply(MUL, x, f.literal(-1));
  }

  /** Zeros and NaN stay as they are. */
  private static int sign(Formula f, int x) {
    int unlessPositive = f.select(f.apply(GREATER, f.literal(0), x), f.literal(-1), x);
    return f.select(f.apply(GREATER, x, f.literal(0)), f.literal(1), unlessPositive);
  }

  /** From 2^23 on, floats are whole. So adding it rounds a smaller one, with ties to even. */
  private static int round(Formula f, int x) {
    int size = f.apply(ABS, x);
    int whole = f.literal(0x1p23);
    int rounded = f.apply(SUB, f.apply(ADD, size, whole), whole);
    return f.select(f.apply(GREATER, whole, size), f.apply(MUL, rounded, sign(f, x)), x);
  }

  private static int floor(Formula f, int x) {
    int nearest = round(f, x);
    return f.apply(SUB, nearest, f.apply(GREATER, nearest, x));
  }

  private static int swish(Formula f, Attributes attributes, int x) {
    return f.apply(MUL, x, sigmoid(f, f.apply(MUL, x, f.literal(attributes.getFloat("alpha", 1)))));
  }

  private static int gelu(Formula f, Attributes attributes, int x) {
    Activation gelu = Activation.gelu(attributes.getString("approximate", "none"));
    return f.apply(Objects.requireNonNull(gelu.curve()), x);
  }

  private static int ramp(Formula f, int x, double slope, double offset) {
    int line = f.apply(ADD, f.apply(MUL, x, f.literal(slope)), f.literal(offset));
    return f.apply(MIN, f.apply(MAX, line, f.literal(0)), f.literal(1));
  }

  private static int leak(Formula f, int x, int slope) {
    return f.select(f.apply(GREATER, f.literal(0), x), f.apply(MUL, x, slope), x);
  }

  /** Returns the size of a bound that a Clip leaves out. As an attribute, it has a default. */
  public static float absentBound(Node clip) {
    return clip.op().version() < CLIP_INPUTS_SINCE ? Float.MAX_VALUE : Float.POSITIVE_INFINITY;
  }

  private static int clip(Formula f, Node node, IntUnaryOperator input) {
    int low =
        node.hasInput(1)
            ? input.applyAsInt(1)
            : f.literal(node.attributes().getFloat("min", -absentBound(node)));
    int high =
        node.hasInput(2)
            ? input.applyAsInt(2)
            : f.literal(node.attributes().getFloat("max", absentBound(node)));
    return f.apply(MIN, f.apply(MAX, input.applyAsInt(0), low), high);
  }

  private static int power(Formula f, Node node, IntUnaryOperator input) {
    int x = input.applyAsInt(0);
    double exponent = scalar(node.input(1)).orElseThrow();
    if (exponent != Math.rint(exponent)) {
      // A fraction's power of -0 or of minus infinity is that of its size.
      int base =
          f.select(
              f.apply(EQUAL, x, f.literal(Double.NEGATIVE_INFINITY)),
              f.apply(ABS, x),
              f.apply(ADD, x, f.literal(0)));
      return Math.abs(exponent) != 0.5
          ? f.apply(EXP, f.apply(MUL, f.apply(LOG, base), f.literal(exponent)))
          : invertedIf(exponent < 0, f, f.apply(SQRT, base));
    }
    int factor = invertedIf(exponent < 0, f, x);
    int result = factor;
    for (int n = (int) Math.abs(exponent); n > 1; n--) {
      result = f.apply(MUL, result, factor);
    }
    return result;
  }

  private static int invertedIf(boolean inverts, Formula f, int x) {
    return inverts ? f.apply(DIV, f.literal(1), x) : x;
  }
}
