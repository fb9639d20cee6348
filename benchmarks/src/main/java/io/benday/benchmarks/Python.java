package io.benday.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The script that writes the models and runs PyTorch. {@code BENDAY_PYTHON} names the interpreter.
 */
final class Python {
  private Python() {}

  static List<String> caseNames() {
    return finish(start("list"));
  }

  /** Returns the case's folder, which is written on first use. */
  static Path folderOf(String name) {
    Path folder = Path.of(System.getProperty("user.home"), ".cache", "benday-benchmarks", name);
    if (!Files.exists(folder.resolve("inputs.npz"))) {
      finish(start("write", name, folder.toString()));
    }
    return folder;
  }

  static Contender trainingSteps(String name, int threads) {
    Process process = start("step", name, Integer.toString(threads));
    return new Contender() {
      @Override
      public long timedCall() {
        try {
          process.getOutputStream().write('\n');
          process.getOutputStream().flush();
          return Long.parseLong(process.inputReader().readLine());
        } catch (IOException | NumberFormatException e) {
          throw failure(e);
        }
      }

      @Override
      public void close() {
        process.destroy();
      }
    };
  }

  private static Process start(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(System.getenv().getOrDefault("BENDAY_PYTHON", "python3"));
    command.addAll(List.of("-B", "-W", "ignore"));
    command.add(System.getenv().getOrDefault("BENDAY_CASES", "benchmarks/python/cases.py"));
    command.addAll(List.of(arguments));
    try {
      return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static List<String> finish(Process process) {
    List<String> lines = process.inputReader().lines().toList();
    if (process.onExit().join().exitValue() != 0) {
      throw failure(null);
    }
    return lines;
  }

  private static IllegalArgumentException failure(@Nullable Throwable cause) {
    return new IllegalArgumentException(
        "Python failed. It needs torch, torchvision and onnx; BENDAY_PYTHON can name one that has them.",
        cause);
  }
}
