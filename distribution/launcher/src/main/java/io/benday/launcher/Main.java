package io.benday.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** The {@code benday} command's entry point. It knows no class of any bundle. */
public final class Main {
  private static final int FAILED = 1;

  private Main() {}

  public static void main(String[] args) {
    // Standard output is for results alone, whatever Felix or a plug-in may print.
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    System.setOut(System.err);

    Request request = new Request(List.of(args));
    int status;
    try {
      status = VectorModule.load() ? run(request, out, err) : VectorModule.restartWithIt(args);
    } catch (LaunchException | IOException e) {
      report(e, request, err);
      status = FAILED;
    }
    out.flush();
    System.exit(status);
  }

  private static int run(Request request, PrintWriter out, PrintWriter err) throws IOException {
    configureLibraries(request);
    Installation installation = Installation.ofThisLauncher();
    try (Host host =
        request.needsFelix() || installation.hasPlugins()
            ? FelixHost.start(installation)
            : new ClassPathHost(installation.bundles())) {
      return host.commandLine().run(out, err, request.arguments().toArray(String[]::new));
    }
  }

  private static void configureLibraries(Request request) {
    setUnlessGiven("org.slf4j.simpleLogger.defaultLogLevel", request.debug() ? "debug" : "warn");
    setUnlessGiven("org.slf4j.simpleLogger.showThreadName", "false");
    setUnlessGiven("org.slf4j.simpleLogger.showShortLogName", "true");
    // An injector lives for one compilation: too short for generated classes to pay.
    setUnlessGiven("guice_bytecode_gen_option", "DISABLED");
  }

  private static void setUnlessGiven(String property, String value) {
    System.getProperties().putIfAbsent(property, value);
  }

  private static void report(Exception error, Request request, PrintWriter err) {
    err.println("error: " + (error instanceof LaunchException ? error.getMessage() : error));
    if (request.debug()) {
      error.printStackTrace(err);
    }
  }
}
