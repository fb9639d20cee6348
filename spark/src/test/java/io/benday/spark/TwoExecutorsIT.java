package io.benday.spark;

import static io.benday.spark.Fixtures.assertClose;
import static io.benday.spark.Fixtures.column;
import static io.benday.spark.Fixtures.frame;
import static io.benday.spark.Fixtures.weights;
import static io.benday.spark.Fixtures.withCustomOp;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.spark.cluster.Scoring;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.spi.ToolProvider;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Two executor JVMs, which have only Spark until the application sends them its jars. */
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoExecutorsIT {
  private static final int TASKS_BEFORE_THE_KILL = 5;
  private static final Training TRAINING =
      (benday, model, options) ->
          benday.training(
              model, Loss.crossEntropy("label", Fixtures.IGNORED), Optimizer.adam(0.01), options);

  private static URLClassLoader withPlugin;
  private static SparkSession spark;
  private static JavaSparkContext context;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    withPlugin =
        new URLClassLoader(
            new URL[] {Fixtures.STAR_RELU.toUri().toURL()}, TwoExecutorsIT.class.getClassLoader());
    String tests = folder.resolve("tests.jar").toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", tests, "-C", "test-classes", ".");
    spark =
        Fixtures.spark("local-cluster[2,1,512]")
            .config("spark.executor.memory", "512m")
            .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
            .config("spark.jars", Fixtures.JAR + "," + Fixtures.STAR_RELU + "," + tests)
            .config("spark.cores.max", 2)
            .config("spark.shuffle.io.maxRetries", 0)
            .config("spark.locality.wait", "300ms")
            .config("spark.scheduler.minRegisteredResourcesRatio", 1)
            .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
            .getOrCreate();
    context = JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** As {@code spark-submit --jars} does for a driver. */
  @BeforeEach
  void seeThePlugin() {
    Thread.currentThread().setContextClassLoader(withPlugin);
  }

  @AfterAll
  static void stop() throws IOException {
    spark.stop();
    Thread.currentThread().setContextClassLoader(withPlugin.getParent());
    withPlugin.close();
  }

  @Test
  @Order(1)
  void scoresACustomOpWithOneSessionInEachExecutor() {
    BendayModel model = BendayModel.of(withCustomOp()).setBatchSize(4);

    assertClose(
        column(model.transform(frame(spark, 4)), "y"), Fixtures.scoredAlone(withCustomOp()));

    Broadcast<Scoring> shared = model.source().broadcast(spark, model.choices());
    List<Tuple2<Long, Integer>> sessions =
        context
            .parallelize(Collections.nCopies(8, 0), 8)
            .map(
                _ ->
                    new Tuple2<>(
                        ProcessHandle.current().pid(),
                        System.identityHashCode(shared.value().session())))
            .collect();
    assertThat(sessions.stream().distinct().map(Tuple2::_1))
        .hasSize(2)
        .doesNotHaveDuplicates()
        .doesNotContain(ProcessHandle.current().pid());
  }

  @Test
  @Order(2)
  void killingAnExecutorLeavesTheWeightsTheSame() {
    Map<String, Long> processes =
        context
            .parallelize(List.of(0, 1), 2)
            .mapToPair(
                _ -> new Tuple2<>(SparkEnv.get().executorId(), ProcessHandle.current().pid()))
            .collectAsMap();
    BendayEstimator estimator =
        new BendayEstimator(BendayModel.of(withCustomOp()), TRAINING)
            .setBatchSize(10)
            .setReplicas(2)
            .setEpochs(4)
            .setShuffle(false);
    double[] undisturbed = weights(estimator.fit(frame(spark, 2)).model());
    Map.Entry<String, Long> victim = processes.entrySet().iterator().next();
    ProcessHandle process =
        ProcessHandle.current()
            .descendants()
            .filter(child -> child.pid() == victim.getValue())
            .findFirst()
            .orElseThrow();
    AtomicInteger started = new AtomicInteger();
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskStart(SparkListenerTaskStart task) {
                if (task.taskInfo().executorId().equals(victim.getKey())
                    && started.incrementAndGet() == TASKS_BEFORE_THE_KILL) {
                  process.destroyForcibly();
                }
              }
            });

    double[] disturbed = weights(estimator.fit(frame(spark, 2)).model());

    assertThat(process.isAlive()).isFalse();
    assertThat(disturbed).containsExactly(undisturbed);
    assertClose(disturbed, weights(Fixtures.trainedAlone(withCustomOp(), TRAINING, 10, 4, 1)));
  }
}
