package io.benday.ops.linear;

import io.benday.error.InvalidModelException;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An Einsum equation, with its ellipses spelled out. A label is a letter's code; the axes under an
 * ellipsis have negative labels, counted from its end so that they broadcast.
 *
 * @param inputs the label of each axis of each input
 * @param output the label of each axis of the result
 */
record Equation(List<List<Integer>> inputs, List<Integer> output) {
  private static final String ELLIPSIS = "...";
  private static final String TERM = "[a-zA-Z]*(\\.\\.\\.)?[a-zA-Z]*";

  static Equation of(Operands operands) {
    String text = operands.attributes().getString("equation").replace(" ", "");
    String[] sides = text.split("->", 2);
    String[] terms = sides[0].split(",", -1);
    if (terms.length != operands.inputCount()) {
      throw invalid(
          text, "it has %d terms for %d inputs".formatted(terms.length, operands.inputCount()));
    }
    List<List<Integer>> inputs = new ArrayList<>();
    for (int input = 0; input < terms.length; input++) {
      Shape shape = operands.shape(input);
      int elided = shape.rank() - terms[input].replace(ELLIPSIS, "").length();
      inputs.add(labels(text, terms[input], Math.max(0, elided)));
      if (inputs.getLast().size() != shape.rank()) {
        throw invalid(text, "term '%s' does not fit shape %s".formatted(terms[input], shape));
      }
    }
    List<Integer> all = inputs.stream().flatMap(List::stream).sorted().toList();
    if (sides.length == 1) {
      Stream<Integer> kept =
          all.stream().filter(label -> label < 0 || Collections.frequency(all, label) == 1);
      return new Equation(inputs, kept.distinct().toList());
    }
    List<Integer> output = labels(text, sides[1], all.isEmpty() ? 0 : Math.max(0, -all.getFirst()));
    if (!all.containsAll(output) || Set.copyOf(output).size() < output.size()) {
      throw invalid(text, "each label of the result must come from an input, and appear once");
    }
    return new Equation(inputs, output);
  }

  private static List<Integer> labels(String equation, String term, int elided) {
    if (!term.matches(TERM)) {
      throw invalid(equation, "term '" + term + "' must be letters, with at most one ellipsis");
    }
    List<Integer> labels = new ArrayList<>(term.replace(ELLIPSIS, "").chars().boxed().toList());
    if (term.contains(ELLIPSIS)) {
      labels.addAll(term.indexOf(ELLIPSIS), IntStream.range(-elided, 0).boxed().toList());
    }
    return labels;
  }

  private static InvalidModelException invalid(String equation, String problem) {
    return new InvalidModelException("equation '" + equation + "' is invalid: " + problem);
  }

  /** Checks that the axes with one label broadcast, and returns the shape of the result. */
  Shape outputShape(Operands operands) {
    Map<Integer, Long> sizes = new HashMap<>();
    for (int input = 0; input < inputs.size(); input++) {
      Shape shape = operands.shape(input);
      List<Integer> labels = inputs.get(input);
      for (int axis = 0; axis < labels.size(); axis++) {
        int label = labels.get(axis);
        long size = shape.dimOrUnknown(axis);
        long before = sizes.getOrDefault(label, 1L);
        boolean isSquare = Shape.mayEqual(size, shape.dimOrUnknown(labels.indexOf(label)));
        if (!isSquare || (size != 1 && before != 1 && !Shape.mayEqual(size, before))) {
          throw operands.invalid(
              "axis %d of input %d, of shape %s, must have size %d like the other axes labelled %s"
                  .formatted(
                      axis,
                      input,
                      shape,
                      before,
                      label < 0 ? ELLIPSIS : Character.toString(label)));
        }
        sizes.put(label, Shape.of(before).broadcast(Shape.of(size)).dimOrUnknown(0));
      }
    }
    return Shape.of(output.stream().mapToLong(label -> sizes.getOrDefault(label, 1L)).toArray());
  }
}
