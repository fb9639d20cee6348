package io.benday.cli.cases;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Failure;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.session.SessionOptions;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code benday test}. */
@Command(
    description = {
      "Checks models against expected outputs, in ONNX's test layout.",
      "A case is a folder with model.onnx and test_data_set_N/{input,output}_K.pb. Values must lie"
          + " within atol + rtol * |expected|: 1e-7 and 1e-3, or those in the case's data.json."
    })
public final class TestCommand extends Subcommand {
  private enum Verdict {
    PASS,
    FAIL,
    SKIP
  }

  private record Result(String name, Verdict verdict, String reason) {
    Json toJson() {
      return new Json()
          .with("name", name)
          .with("result", verdict)
          .with("reason", reason.isEmpty() ? null : reason);
    }

    @Override
    public String toString() {
      return verdict + " " + name + (reason.isEmpty() ? "" : ": " + reason);
    }
  }

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "Folders to search for cases.")
  List<Path> folders = new ArrayList<>();

  @Mixin SessionFlags sessionFlags = new SessionFlags();

  public TestCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() throws IOException {
    SessionOptions options = sessionFlags.options();
    List<TestCase> cases = findCases();
    requireUsable(options);
    List<Result> results = new ArrayList<>();
    for (TestCase testCase : cases) {
      results.add(run(testCase, options));
      if (!json) {
        console.print(results.getLast().toString());
      }
    }
    long passed = count(results, Verdict.PASS);
    long failed = count(results, Verdict.FAIL);
    long skipped = count(results, Verdict.SKIP);
    report(
        () ->
            new Json()
                .with("cases", results.stream().map(Result::toJson).toList())
                .with("passed", passed)
                .with("failed", failed)
                .with("skipped", skipped),
        () -> passed + " passed, " + failed + " failed, " + skipped + " skipped");
    return failed > 0 ? ExitStatus.FAILED : ExitStatus.DONE;
  }

  /** A misspelt device or option is bad usage, and not the fault of every case in turn. */
  private void requireUsable(SessionOptions options) {
    Graph trivial = new Graph();
    trivial.addOutput(trivial.addInput("x", TensorType.of(DataType.FLOAT32, 1)));
    host.benday().inference(Model.of(trivial), options).close();
  }

  private Result run(TestCase testCase, SessionOptions options) {
    try {
      return testCase
          .check(host.benday(), options)
          .map(why -> new Result(testCase.name(), Verdict.FAIL, why))
          .orElse(new Result(testCase.name(), Verdict.PASS, ""));
    } catch (IOException
        | RuntimeException
        | VirtualMachineError
        | LinkageError
        | AssertionError e) {
      Failure failure = Failure.of(e);
      Verdict verdict = e instanceof UnsupportedModelException ? Verdict.SKIP : Verdict.FAIL;
      if (verdict == Verdict.FAIL) {
        trace(failure);
      }
      return new Result(testCase.name(), verdict, failure.oneLine());
    }
  }

  /** A case is named after its folder, or by its path where another has the same name. */
  private List<TestCase> findCases() throws IOException {
    Map<Path, Path> found = new LinkedHashMap<>();
    for (Path folder : folders) {
      require(Files.exists(folder), folder + ": no such folder");
      require(Files.isDirectory(folder), folder + " is a file; name the folder that holds it");
      List<Path> cases = casesUnder(folder);
      require(!cases.isEmpty(), folder + " holds no case: no folder with " + TestCase.MODEL);
      cases.forEach(path -> found.putIfAbsent(path.toAbsolutePath().normalize(), path));
    }
    Map<String, Integer> uses = new LinkedHashMap<>();
    found.keySet().forEach(path -> uses.merge(shortName(path), 1, Integer::sum));
    List<TestCase> cases = new ArrayList<>();
    found.forEach(
        (absolute, given) -> {
          boolean unique = uses.getOrDefault(shortName(absolute), 1) == 1;
          cases.add(new TestCase(unique ? shortName(absolute) : given.toString(), given));
        });
    return cases;
  }

  private static List<Path> casesUnder(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(path -> Files.exists(path.resolve(TestCase.MODEL))).sorted().toList();
    }
  }

  private static String shortName(Path absolute) {
    return String.valueOf(absolute.getFileName());
  }

  private static long count(List<Result> results, Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).count();
  }
}
