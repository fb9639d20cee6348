package io.benday.spark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.cli.ClusterTool;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The {@code benday} command, for {@code spark-submit} and for {@code bin/benday --spark}. */
public final class Main {
  /** Names the folders of plug-ins, as a class path would. */
  private static final String PLUGIN_FOLDERS = "benday.plugins.folders";

  private Main() {}

  public static void main(String[] args) throws IOException {
    // Standard output is for results alone, whatever Spark or a plug-in may print.
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    System.setOut(System.err);
    Drivers.chooseLogging(List.of(args).contains("--debug"));
    int status = ClusterTool.run(SparkCluster::new, folderJars(), out, err, args);
    out.flush();
    System.exit(status);
  }

  private static List<Path> folderJars() throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String folder : System.getProperty(PLUGIN_FOLDERS, "").split(File.pathSeparator, -1)) {
      if (!folder.isEmpty() && Files.isDirectory(Path.of(folder))) {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
          files.filter(file -> file.toString().endsWith(".jar")).sorted().forEach(jars::add);
        }
      }
    }
    return jars;
  }
}
