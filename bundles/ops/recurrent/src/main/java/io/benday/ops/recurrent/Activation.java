package io.benday.ops.recurrent;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Operands;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** One of the functions that a recurrent node names in its {@code activations} attribute. */
@FunctionalInterface
interface Activation {
  Value apply(Emitter emitter, Value x);

  /**
   * Returns the functions of every direction, one after the other. Each takes the next alpha and
   * beta from the node's lists only if it has a use for them.
   *
   * @param defaults the functions of one direction, for a node that names none
   */
  static List<Activation> of(Operands operands, List<String> defaults) {
    Attributes attributes = operands.attributes();
    int needed = Direction.of(operands).size() * defaults.size();
    List<String> names =
        attributes.has("activations")
            ? attributes.getStrings("activations")
            : Collections.nCopies(2, defaults).stream().flatMap(List::stream).toList();
    // RNN's default has both directions' functions, and exporters write it for one direction too.
    if (names.size() != needed && names.size() != 2 * defaults.size()) {
      throw operands.invalid(
          "activations must name %d functions, %d for each direction, but is %s"
              .formatted(needed, defaults.size(), names));
    }
    Iterator<Float> alphas = parameters(attributes, "activation_alpha");
    Iterator<Float> betas = parameters(attributes, "activation_beta");
    List<Activation> activations = new ArrayList<>();
    for (String name : names.subList(0, needed)) {
      activations.add(named(name, alphas, betas));
    }
    return activations;
  }

  private static Iterator<Float> parameters(Attributes attributes, String name) {
    return attributes.has(name)
        ? attributes.getFloats(name).iterator()
        : Collections.emptyIterator();
  }

  private static Activation named(String name, Iterator<Float> alphas, Iterator<Float> betas) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "relu" -> op("Relu", Attributes.NONE);
      case "tanh" -> op("Tanh", Attributes.NONE);
      case "sigmoid" -> op("Sigmoid", Attributes.NONE);
      case "softsign" -> op("Softsign", Attributes.NONE);
      case "softplus" -> op("Softplus", Attributes.NONE);
      case "elu" -> op("Elu", alpha(alphas, 1));
      case "leakyrelu" -> op("LeakyRelu", alpha(alphas, 0.01f));
      case "thresholdedrelu" -> op("ThresholdedRelu", alpha(alphas, 1));
      case "hardsigmoid" -> op("HardSigmoid", alpha(alphas, 0.2f).with("beta", next(betas, 0.5f)));
      case "affine" -> affine(next(alphas, 1), next(betas, 0));
      case "scaledtanh" -> scaledTanh(next(alphas, 1), next(betas, 1));
      default ->
          throw new InvalidModelException(
              "activation '"
                  + name
                  + "' is none of Relu, Tanh, Sigmoid, Softsign, Softplus, Elu,"
                  + " LeakyRelu, ThresholdedRelu, HardSigmoid, Affine and ScaledTanh");
    };
  }

  private static Activation op(String type, Attributes attributes) {
    return (emitter, x) -> emitter.op(type, x).with(attributes).output();
  }

  private static Activation affine(float alpha, float beta) {
    return (emitter, x) -> emitter.add(emitter.scale(x, alpha), emitter.scalarLike(x, beta));
  }

  private static Activation scaledTanh(float alpha, float beta) {
    return (emitter, x) -> emitter.scale(emitter.apply("Tanh", emitter.scale(x, beta)), alpha);
  }

  private static Attributes alpha(Iterator<Float> alphas, float fallback) {
    return Attributes.NONE.with("alpha", next(alphas, fallback));
  }

  private static float next(Iterator<Float> parameters, float fallback) {
    return parameters.hasNext() ? parameters.next() : fallback;
  }
}
