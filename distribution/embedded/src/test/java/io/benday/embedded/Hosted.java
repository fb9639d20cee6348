package io.benday.embedded;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import io.benday.session.InferenceSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a framework of its own. */
abstract class Hosted {
  static final Model MODEL =
      Model.of(GraphText.parse("input x: float32[1]\ny = com.example::Scale@1(x)\noutput y"));

  final PluginHost host = PluginHost.start();
  final Plugins plugins = host.plugins();
  @TempDir Path folder;

  @AfterEach
  final void closeHost() {
    host.close();
  }

  final Path write(Jar jar) throws IOException {
    return jar.at(Files.createTempFile(folder, "plugin", ".jar"));
  }

  final Plugin install(Jar jar) throws IOException {
    return plugins.install(write(jar));
  }

  /** Returns the version of the op that a new session runs. */
  final float factor() {
    try (InferenceSession session = host.benday().inference(MODEL)) {
      return factorIn(session);
    }
  }

  static float factorIn(InferenceSession session) {
    return session.run(new float[] {1}).floats()[0];
  }

  final List<String> thirdParties() {
    return plugins.list().stream()
        .map(plugin -> plugin.origin().toString())
        .filter(name -> name.startsWith("com.example"))
        .toList();
  }
}
