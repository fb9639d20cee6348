package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Sums the weights of the leaves that a row reaches, and chooses the class with the most.
 *
 * <p>For two classes, exporters give weights to class id 0 alone, and mean by their sum s the score
 * of the second label. The first label's is 1 - s where s is a probability, and else -s. ONNX
 * leaves this unsaid.
 */
@Component(service = OpDefinition.class)
public final class TreeEnsembleClassifier extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    return ClassLabels.outputs(operands, ClassLabels.count(operands.attributes()));
  }

  @Override
  public void evaluate(Invocation call) {
    Classifier classifier = call.prepared(Classifier.class, Classifier::new);
    classifier.forest.score(
        call, Aggregate.SUM, (row, scores) -> classifier.store(call, row, scores));
  }

  private static final class Classifier {
    private final Forest forest;
    private final ClassLabels labels;
    private final PostTransform transform;
    private final double[] bases;
    private final boolean sharesOneSum;
    private final boolean sumsAProbability;

    Classifier(Attributes attributes) {
      int classes = ClassLabels.count(attributes);
      forest = NodeTable.read(attributes, "class", classes);
      labels = ClassLabels.of(attributes);
      transform = PostTransform.of(attributes);
      sharesOneSum = classes == 2 && !forest.leaves().hasWeightFor(1);
      double[] given = Lists.numbers(attributes, "base_values");
      bases =
          classes == 2 && given.length == 1
              ? new double[] {given[0], 0}
              : Lists.numbersOrZeros(attributes, "base_values", classes);
      sumsAProbability =
          (transform == PostTransform.NONE || transform == PostTransform.PROBIT)
              && !forest.leaves().hasNegativeWeight();
    }

    void store(Invocation call, long row, double[] scores) {
      // Compared as they are shown, so that a tie is not broken by digits that float32 lacks.
      Arrays.setAll(scores, at -> (float) (scores[at] + bases[at]));
      if (sharesOneSum) {
        scores[1] = scores[0];
        scores[0] = (sumsAProbability ? 1 : 0) - scores[1];
      }
      labels.store(call, row, ClassLabels.best(scores), scores, transform);
    }
  }
}
