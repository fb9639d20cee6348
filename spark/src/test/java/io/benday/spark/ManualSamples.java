package io.benday.spark;

import io.benday.onnx.Onnx;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The Java that docs/spark.md quotes, here so that the build compiles it. */
final class ManualSamples {
  private ManualSamples() {}

  static Dataset<Row> scoring(Dataset<Row> rows) {
    BendayModel model =
        BendayModel.of(Path.of("model.onnx"))
            .setInputCol("x", "features")
            .setOutputCol("logits", "scores");
    Dataset<Row> scored = model.transform(rows);
    return scored;
  }

  static void training(BendayModel model, Dataset<Row> rows) {
    BendayEstimator estimator =
        new BendayEstimator(
            model,
            (benday, onnx, options) ->
                benday.training(onnx, Loss.crossEntropy("label"), Optimizer.adamW(1e-3), options));
    estimator.setBatchSize(4096).setEpochs(5).setCheckpointFolder(Path.of("run-1"));
    BendayModel trained = estimator.fit(rows);
    Onnx.write(trained.model(), Path.of("trained.onnx"));
  }
}
