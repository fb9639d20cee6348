package io.benday.itests.cli;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts the assembled distribution with a folder of plug-ins. */
class PluginFolderIT {
  private final Path folder;
  private final Path plugins;
  private final Shell shell;

  PluginFolderIT(@TempDir Path temporary) throws Exception {
    folder = temporary;
    plugins = Files.createDirectory(folder.resolve("plugins"));
    shell = new Shell(folder).with("BENDAY_PLUGINS", plugins);
    PluginJars.rivalCube(folder.resolve("rival.jar"));
  }

  @Test
  void aCommandGoesOnPastAFaultyJarAndShowsWhoWins() throws Exception {
    PluginJars.cubeOnTiles(plugins.resolve("cube.jar"));
    PluginJars.plain(plugins.resolve("plain.jar"));
    PluginJars.idle(plugins.resolve("idle.jar"));

    Outcome outcome = shell.benday("plugins", "--plugin", "rival.jar").succeeds();

    assertThat(outcome.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("warning: ", "plain.jar", "not an OSGi bundle"),
            line -> assertThat(line).contains("com.example.idle 1.2.3 offers no extension"));
    assertThat(outcome.out().replaceAll(" +", " ").lines())
        .contains(
            "kernels com.example.cube 1.2.3 TileKernel: com.example::Cube",
            "ops com.example::Cube@1 com.example.rival (ranking 10) com.example.cube (ranking 0)");
  }

  @Test
  void theShellFollowsTheFolderAndKeepsItsOwnBundles() throws Exception {
    PluginJars.cube(plugins.resolve("cube.jar"));
    Process process = shell.start("shell");
    CompletableFuture.delayedExecutor(2, MINUTES).execute(process::destroyForcibly);
    try (BufferedReader out = process.inputReader();
        BufferedReader err = process.errorReader()) {
      try (Writer in = process.outputWriter()) {
        in.append("plugins --json\n").flush();
        assertThat(out.readLine()).contains("com.example.cube").doesNotContain("contested");

        Files.move(
            folder.resolve("rival.jar"),
            plugins.resolve("rival.jar"),
            StandardCopyOption.ATOMIC_MOVE);
        assertThat(err.readLine()).isEqualTo("note: installed com.example.rival 1.2.3");

        in.append("plugins --json\nstop com.example.rival\nplugins --json\n");
        in.append("stop io.benday.session\nuninstall com.google.inject\n");
      }
      assertThat(out.lines().collect(Collectors.joining("\n")).replace("\"", ""))
          .contains(
              "contested:[{name:com.example::Cube@1,ranking:0,winner:com.example.rival}]",
              "{bundle:com.example.rival,version:1.2.3,kind:core,provides:[],stopped:true}");
      assertThat(err.lines().filter(line -> line.contains("cannot do without"))).hasSize(2);
    } finally {
      process.destroyForcibly();
    }
  }
}
