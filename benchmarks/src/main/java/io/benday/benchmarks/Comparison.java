package io.benday.benchmarks;

import io.benday.data.TensorFiles;
import io.benday.error.BendayException;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Times Benday beside ONNX Runtime, and beside PyTorch for the cases named {@code train-*}. An
 * argument is the name of a case, or a folder with {@code model.onnx} and {@code inputs.npz}.
 */
public final class Comparison {
  /** Many short rounds, so that both sides meet the same moods of a shared machine. */
  private static final int ROUNDS = 9;

  private static final Duration TURN = Duration.ofMillis(500);

  /** Lets the other side's threads stop spinning. */
  private static final Duration PAUSE = Duration.ofMillis(100);

  private static final String THREADS = "--threads=";

  /** The median milliseconds of each side in one round. */
  record Round(double benday, double peer) {
    double ratio() {
      return benday / peer;
    }
  }

  private Comparison() {}

  public static void main(String[] arguments) {
    try {
      int threads = 2;
      List<String> names = new ArrayList<>();
      for (String argument : arguments) {
        if (argument.startsWith(THREADS)) {
          threads = Integer.parseInt(argument.substring(THREADS.length()));
        } else {
          names.add(argument);
        }
      }
      System.out.printf(
          "%-20s %10s %10s %6s  %s%n",
          "case", "Benday ms", "peer ms", "ratio", "outputs differ by");
      for (String name : names.isEmpty() ? Python.caseNames() : names) {
        compare(name, SessionOptions.defaults().withThreads(threads), threads);
      }
    } catch (IllegalArgumentException | BendayException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(2);
    }
  }

  private static void compare(String name, SessionOptions options, int threads) {
    boolean isFolder = Files.exists(Path.of(name, "model.onnx"));
    Path folder = isFolder ? Path.of(name) : Python.folderOf(name);
    Path model = folder.resolve("model.onnx");
    Map<String, Tensor> feed = TensorFiles.read(folder.resolve("inputs.npz"));
    if (!isFolder && name.startsWith("train-")) {
      TrainingSession session =
          TrainingSession.open(model, Loss.crossEntropy("y"), Optimizer.adamW(1e-4), options);
      print(
          folder,
          race(
              Contender.of(() -> session.step(feed), session::close),
              Python.trainingSteps(name, threads)),
          "");
      return;
    }
    InferenceSession session = InferenceSession.open(model, options);
    OnnxRuntimePeer peer = new OnnxRuntimePeer(model, feed, threads);
    String distance = String.format(Locale.ROOT, "%.0e", peer.distanceTo(session.run(feed)));
    print(
        folder,
        race(
            Contender.of(() -> session.run(feed), session::close),
            Contender.of(peer::run, peer::close)),
        distance);
  }

  /** Lets the two take turns, closes them, and returns the round with the median ratio. */
  private static Round race(Contender benday, Contender peer) {
    try (benday;
        peer) {
      peer.warmUp();
      benday.warmUp();
      List<Round> rounds = new ArrayList<>();
      while (rounds.size() < ROUNDS) {
        rounds.add(new Round(turn(benday), turn(peer)));
      }
      rounds.sort(Comparator.comparingDouble(Round::ratio));
      return rounds.get(ROUNDS / 2);
    }
  }

  private static double turn(Contender side) {
    LockSupport.parkNanos(PAUSE.toNanos());
    return side.medianMillis(TURN);
  }

  private static void print(Path folder, Round round, String distance) {
    System.out.printf(
        Locale.ROOT,
        "%-20s %10.3f %10.3f %6.2f  %s%n",
        folder.getFileName(),
        round.benday,
        round.peer,
        round.ratio(),
        distance);
  }
}
