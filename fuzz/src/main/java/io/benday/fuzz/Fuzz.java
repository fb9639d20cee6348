package io.benday.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Writes a target's seeds, and fuzzes it in a JVM with a small heap. */
public final class Fuzz {
  private static final String USUAL_SECONDS = "300";

  private Fuzz() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Optional<Target> target = args.length == 0 ? Optional.empty() : Target.named(args[0]);
    if (target.isEmpty()) {
      System.err.println(
          "usage: fuzz/run TARGET [SECONDS [FOLDER or JAZZER_FLAG]...]\ntargets: "
              + Arrays.toString(Target.values()));
      System.exit(2);
    }
    Path home = target.orElseThrow().home();
    Path corpus = Files.createDirectories(home.resolve("corpus"));
    Seeds.write(target.orElseThrow(), corpus);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "-XX:+EnableDynamicAgentLoading",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Entry.class.getName(),
                "--target_args=" + args[0],
                "--instrumentation_includes=io.benday.**",
                "--instrumentation_excludes=io.benday.devices.**",
                "--reproducer_path=" + home,
                "-artifact_prefix=" + home + "/",
                "-max_total_time=" + (args.length > 1 ? args[1] : USUAL_SECONDS),
                "-max_len=8192",
                "-timeout=30",
                "-print_final_stats=1",
                corpus.toString()));
    Arrays.stream(args).skip(2).forEach(command::add);
    System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
  }
}
