package io.benday.ops.microsoft;

import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import java.util.List;
import java.util.Map;

/** The function that the attribute {@code activation} of a fused op names. */
final class Activation {
  /** The standard ops that may be named, and their parameters in order. */
  private static final Map<String, List<String>> PARAMETERS =
      Map.ofEntries(
          Map.entry("Clip", List.of("min", "max")),
          Map.entry("Elu", List.of("alpha")),
          Map.entry("HardSigmoid", List.of("alpha", "beta")),
          Map.entry("HardSwish", List.of()),
          Map.entry("LeakyRelu", List.of("alpha")),
          Map.entry("Relu", List.of()),
          Map.entry("Selu", List.of("alpha", "gamma")),
          Map.entry("Sigmoid", List.of()),
          Map.entry("Softplus", List.of()),
          Map.entry("Softsign", List.of()),
          Map.entry("Tanh", List.of()),
          Map.entry("ThresholdedRelu", List.of("alpha")));

  private static final String ATTRIBUTE = "activation";
  private static final String LISTED = "activation_params";

  private Activation() {}

  static void check(Operands operands) {
    String name = operands.attributes().getString(ATTRIBUTE, "");
    if (!name.isEmpty() && !PARAMETERS.containsKey(name)) {
      throw operands.invalid(
          "activation must be one of %s, but is '%s'"
              .formatted(PARAMETERS.keySet().stream().sorted().toList(), name));
    }
  }

  /** Returns the attributes that are the product's, and not the activation's. */
  static Attributes others(Operands operands) {
    Attributes others = operands.attributes();
    for (String name : operands.attributes().asMap().keySet()) {
      others = name.startsWith(ATTRIBUTE) ? others.without(name) : others;
    }
    return others;
  }

  static Value apply(Expansion parts, Value x) {
    String name = parts.attributes().getString(ATTRIBUTE, "");
    if (name.isEmpty()) {
      return x;
    }
    Attributes given = parameters(parts.attributes(), PARAMETERS.getOrDefault(name, List.of()));
    return name.equals("Clip")
        ? parts.apply(
            name,
            x,
            parts.scalarLike(x, given.getFloat("min", Float.NEGATIVE_INFINITY)),
            parts.scalarLike(x, given.getFloat("max", Float.POSITIVE_INFINITY)))
        : parts.op(name, x).with(given).output();
  }

  /** FusedConv lists the parameters in one attribute, and FusedGemm has one for each. */
  private static Attributes parameters(Attributes node, List<String> names) {
    List<Float> listed = node.has(LISTED) ? node.getFloats(LISTED) : List.of();
    Attributes given = Attributes.NONE;
    for (int index = 0; index < names.size(); index++) {
      String own = ATTRIBUTE + "_" + names.get(index);
      if (index < listed.size() || node.has(own)) {
        float value = index < listed.size() ? listed.get(index) : node.getFloat(own);
        given = given.with(names.get(index), value);
      }
    }
    return given;
  }
}
