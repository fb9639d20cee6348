package io.benday.ops.vision;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * For each image and class, takes boxes from the best score down, passing over each that overlaps
 * one already taken. Of equal scores the first box wins. A row of the result is (image, class,
 * box).
 */
@Component(service = OpDefinition.class)
public final class NonMaxSuppression implements OpDefinition, PlainKernel {
  private static final int SCORES = 1;
  private static final int MOST_PER_CLASS = 2;
  private static final int OVERLAP_THRESHOLD = 3;
  private static final int SCORE_THRESHOLD = 4;

  @Override
  public OpId id() {
    return OpId.onnx("NonMaxSuppression").since(10);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long format = operands.attributes().getInt("center_point_box", 0);
    if (format != 0 && format != 1) {
      throw operands.invalid("attribute 'center_point_box' must be 0 or 1, but is " + format);
    }
    operands.floating(0);
    operands.floating(SCORES);
    Shape boxes = Checks.shape(operands, 0, "boxes", Shape.UNKNOWN, Shape.UNKNOWN, 4);
    Checks.shape(
        operands, SCORES, "scores", boxes.dimOrUnknown(0), Shape.UNKNOWN, boxes.dimOrUnknown(1));
    return List.of(TensorType.of(DataType.INT64, Shape.UNKNOWN, 3));
  }

  @Override
  public void evaluate(Invocation call) {
    double most = setting(call, MOST_PER_CLASS, "max_output_boxes_per_class", 0);
    double overlap = setting(call, OVERLAP_THRESHOLD, "iou_threshold", 0);
    if (!(overlap >= 0 && overlap <= 1)) {
      throw new InvalidInputException("iou_threshold must be from 0 to 1, but is " + overlap);
    }
    boolean centred = call.attributes().getFlag("center_point_box", false);
    Shape scores = call.shape(SCORES);
    Box[] boxes = new Box[Math.toIntExact(scores.dim(2))];
    LongStream.Builder selected = LongStream.builder();
    for (long image = 0; image < scores.dim(0); image++) {
      long firstBox = image * boxes.length;
      Arrays.setAll(boxes, box -> Box.read(call.input(0), firstBox + box, centred));
      for (long label = 0; label < scores.dim(1); label++) {
        List<Box> taken = new ArrayList<>();
        for (int box : ranked(call, (image * scores.dim(1) + label) * boxes.length, boxes.length)) {
          call.checkCancelled();
          if (taken.size() >= most) {
            break;
          }
          if (isClearOf(taken, boxes[box], overlap)) {
            taken.add(boxes[box]);
            selected.add(image).add(label).add(box);
          }
        }
      }
    }
    long[] rows = selected.build().toArray();
    call.setOutput(0, Tensor.of(rows, rows.length / 3, 3));
  }

  private static boolean isClearOf(List<Box> taken, Box candidate, double overlap) {
    for (Box box : taken) {
      if (box.intersectionOverUnion(candidate) > overlap) {
        return false;
      }
    }
    return true;
  }

  /** Returns the boxes whose scores are above the threshold, if there is one, best first. */
  private static List<Integer> ranked(Invocation call, long firstScore, int count) {
    double threshold = setting(call, SCORE_THRESHOLD, "score_threshold", Double.NaN);
    double[] scores = new double[count];
    // Adding 0 turns -0 into 0, which would otherwise rank above it.
    Arrays.setAll(scores, box -> call.input(SCORES).getDouble(firstScore + box) + 0.0);
    return IntStream.range(0, count)
        .filter(box -> Double.isNaN(threshold) || scores[box] > threshold)
        .boxed()
        .sorted((first, second) -> Double.compare(scores[second], scores[first]))
        .toList();
  }

  private static double setting(Invocation call, int input, String name, double fallback) {
    if (!call.has(input) || call.input(input).size() == 0) {
      return fallback;
    }
    if (call.numeric(input).shape().size() > 1) {
      throw call.invalid(name + " must be one value, but has shape " + call.shape(input));
    }
    return call.input(input).getDouble(0);
  }
}
