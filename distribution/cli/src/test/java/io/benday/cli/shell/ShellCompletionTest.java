package io.benday.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.cli.command.Host;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.shell.lines.Completion;
import io.benday.cli.terminal.Console;
import io.benday.device.Device;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import io.benday.onnx.Onnx;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellCompletionTest {
  private static final Origin ABACUS = new Origin("com.example.abacus", "1.0.0");

  private final String folder;
  private final Completion completion;

  ShellCompletionTest(@TempDir Path temporary) throws IOException {
    folder = temporary + "/";
    Files.createDirectory(temporary.resolve("more"));
    Files.createFile(temporary.resolve("cube.jar"));
    Files.createFile(temporary.resolve(".hidden"));
    ModelFlags file = new ModelFlags();
    file.file = temporary.resolve("my net.onnx");
    Onnx.write(Model.of(GraphText.parse("input x: float32[2]\ny = Relu(x)\noutput y")), file.file);

    Device device = answering(Device.class, Map.of("name", "abacus", "options", List.of()));
    Benday benday = Benday.of(Registry.of(List.of(new Registry.Entry(device, ABACUS, 0))));
    Plugins plugins = answering(Plugins.class, Map.of("list", List.of(new Plugin(ABACUS, true))));
    Workbench bench = new Workbench();
    bench.add(new LoadedModel("net", benday, RememberedFlags.NONE, file, "abacus"));
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Console console = new Console(nowhere, nowhere);
    Host host =
        answering(
            Host.class,
            Map.of("benday", benday, "plugins", Optional.of(plugins), "pluginFolders", List.of()));
    completion =
        new ShellCommands(host, console, bench, new Watches(host, console::log)).completion();
  }

  /** Returns the one stand-in for an interface, with an answer for each method's name. */
  private static <T> T answering(Class<T> type, Map<String, Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) ->
                switch (method.getName()) {
                  case "hashCode" -> 0;
                  case "equals" -> type.isInstance(arguments[0]);
                  default -> answers.get(method.getName());
                }));
  }

  /** The last word is the one that is being typed. */
  private List<String> offers(String... words) {
    List<String> line = List.of(words);
    return completion.candidates(line.subList(0, words.length - 1), line.getLast()).stream()
        .map(Candidate::value)
        .toList();
  }

  @Test
  void commands() {
    assertThat(offers("un")).containsExactly("uninstall", "unload");
    assertThat(offers("help", "q")).containsExactly("quit");
    assertThat(offers("nonsense", "")).isEmpty();
  }

  @Test
  void flagsButNotThoseOfTheLauncher() {
    assertThat(offers("run", "--in")).containsExactly("--input", "--inputs");
    assertThat(offers("run", "net", "")).contains("--output").doesNotContain("--host", "--plugin");
    assertThat(offers("train", "--lr", "")).isEmpty();
  }

  @Test
  void modelsDevicesAndBundles() {
    assertThat(offers("run", "--json", "")).containsExactly("net");
    assertThat(offers("train", "--steps", "3", "")).containsExactly("net");
    assertThat(offers("device", "")).containsExactly("abacus");
    assertThat(offers("device", "abacus", "")).containsExactly("net");
    assertThat(offers("load", "--device", "a")).containsExactly("abacus");
    assertThat(offers("load", "--device=a")).containsExactly("--device=abacus");
    assertThat(offers("remove", "com")).containsExactly("com.example.abacus");
  }

  @Test
  void pathsOfTheKindThatIsWanted() {
    assertThat(offers("load", folder + "m"))
        .containsExactly(folder + "more/", folder + "my net.onnx");
    assertThat(offers("install", folder)).containsExactly(folder + "cube.jar", folder + "more/");
    assertThat(offers("watch", folder)).containsExactly(folder + "more/");
    assertThat(offers("run", "--input", "x=" + folder + "."))
        .containsExactly("x=" + folder + ".hidden");
    assertThat(offers("load", folder + "absent/")).isEmpty();
  }
}
