package io.benday.transforms.batchserialise;

import io.benday.ir.Node;
import io.benday.tensor.Shape;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One way to compute a node in slices. Each is right whatever its axes stand for, so a wrong idea
 * of where the batch lies can cost memory, but never a result.
 *
 * @param inputs the axis along which each input is cut, or {@link #WHOLE}
 * @param outputs the axis along which each output's slices lie, or {@link #SUM} or {@link #MEAN}
 */
record Way(List<Integer> inputs, List<Integer> outputs) {
  /** Each slice reads all of the input. */
  static final int WHOLE = -1;

  /** The output is the sum of the slices' results. */
  static final int SUM = -2;

  /** The output is the mean of the slices' results, weighted by their rows. */
  static final int MEAN = -3;

  static boolean isAxis(int place) {
    return place >= 0;
  }

  /** Returns a way that treats all outputs alike, and cuts only the first inputs. */
  static Way of(Node node, int output, int... firstInputs) {
    List<Integer> inputs =
        IntStream.range(0, node.inputCount())
            .mapToObj(
                input ->
                    input < firstInputs.length && node.hasInput(input) ? firstInputs[input] : WHOLE)
            .toList();
    return new Way(inputs, Collections.nCopies(node.outputs().size(), output));
  }

  /** Returns the way that cuts the outputs along an axis, and the inputs that broadcast to them. */
  static Way broadcasting(Node node, int axis) {
    int fromEnd = axis - node.output(0).shape().rank();
    return of(
        node,
        axis,
        IntStream.range(0, node.inputCount())
            .map(input -> aligned(node, input, fromEnd))
            .toArray());
  }

  /** Returns an input's axis, given from the end, unless the input is broadcast along it. */
  static int aligned(Node node, int input, int fromEnd) {
    if (!node.hasInput(input)) {
      return WHOLE;
    }
    Shape shape = node.input(input).shape();
    int axis = shape.rank() + fromEnd;
    return axis < 0 || shape.dim(axis) == 1 ? WHOLE : axis;
  }
}
