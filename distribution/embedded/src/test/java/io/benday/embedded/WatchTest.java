package io.benday.embedded;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.error.InvalidInputException;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class WatchTest extends Hosted implements Plugins.Listener {
  private final BlockingQueue<String> news = new LinkedBlockingQueue<>();

  @Test
  void aHalfCopiedJarWaitsUntilItIsWhole() throws Exception {
    Path jar = Jar.scale(1).at(folder.resolve("scale.jar"));
    plugins.watch(folder, this);
    assertThat(news.poll()).isEqualTo("installed com.example.scale 1.0.0");

    byte[] whole = Jar.scale(2).bytes();
    Files.write(jar, Arrays.copyOf(whole, whole.length / 2));
    assertThat(next()).contains("refused scale.jar", "cut short");
    assertThat(factor()).isEqualTo(1);

    Files.write(jar, whole);
    assertThat(next()).isEqualTo("installed com.example.scale 2.0.0");
    assertThat(factor()).isEqualTo(2);

    Files.delete(jar);
    assertThat(next()).isEqualTo("removed com.example.scale 2.0.0");
    assertThat(thirdParties()).isEmpty();
  }

  @Test
  void theLaterOfTwoVersionsIsUsedUntilItGoes() throws Exception {
    Jar.scale(9).at(folder.resolve("scale-9.jar"));
    Path later = Jar.scale(10).at(folder.resolve("scale-10.jar"));
    plugins.watch(folder, this);
    assertThat(news.poll()).contains("refused scale-9.jar", "the same bundle");
    assertThat(news.poll()).isEqualTo("installed com.example.scale 10.0.0");

    Files.delete(later);
    assertThat(next()).isEqualTo("installed com.example.scale 9.0.0");
    assertThat(factor()).isEqualTo(9);
  }

  @Test
  void aJarWaitsForItsLibraryAndGoesBeforeIt() throws Exception {
    Path watched = folder.resolve("not yet");
    plugins.watch(watched, this);
    Jar.scale(2).needingLibrary(1).at(Files.createDirectory(watched).resolve("scale.jar"));
    assertThat(next()).contains("refused scale.jar", "com.example.tools");

    Jar.library(1).at(watched.resolve("library.jar"));
    assertThat(next()).isEqualTo("installed com.example.library 1.0.0");
    assertThat(next()).isEqualTo("installed com.example.scale 2.0.0");

    Files.move(watched, folder.resolve("elsewhere"));
    assertThat(next()).isEqualTo("removed com.example.scale 2.0.0");
    assertThat(next()).isEqualTo("removed com.example.library 1.0.0");
  }

  @Test
  void aFaultyJarKeepsNoOtherOutAndClosingKeepsWhatIsInstalled() throws Exception {
    new Jar().at(folder.resolve("plain.jar"));
    Files.writeString(folder.resolve("README.txt"), "no jar");
    Jar.scale(2).at(folder.resolve("scale.jar"));

    plugins.watch(folder, this).close();

    assertThat(news).hasSize(2);
    assertThat(news.poll()).contains("refused plain.jar", "not an OSGi bundle");
    assertThat(factor()).isEqualTo(2);
  }

  @Override
  public void installed(Plugin plugin) {
    news.add("installed " + plugin.origin());
  }

  @Override
  public void removed(Plugin plugin) {
    news.add("removed " + plugin.origin());
  }

  @Override
  public void refused(Path jar, InvalidInputException why) {
    news.add("refused " + jar.getFileName() + ": " + why.getMessage());
  }

  private String next() throws InterruptedException {
    return news.poll(1, MINUTES);
  }
}
