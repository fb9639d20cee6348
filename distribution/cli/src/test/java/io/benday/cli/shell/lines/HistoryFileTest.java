package io.benday.cli.shell.lines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryFileTest {
  private final List<String> notes = new ArrayList<>();

  @Test
  void isInTheStateFolderAndKeepsWhatItHeld(@TempDir Path state) throws IOException {
    Map<String, String> environment = Map.of("XDG_STATE_HOME", state.toString());
    Files.writeString(HistoryFile.open(environment, notes::add).orElseThrow(), "models\n");

    assertThat(HistoryFile.open(environment, notes::add)).contains(state.resolve("benday/history"));
    assertThat(state.resolve("benday/history")).hasContent("models");
    assertThat(notes).isEmpty();
  }

  @Test
  void aFolderThatCannotBeMadeCostsOnlyANote(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("no folder"));

    assertThat(HistoryFile.open(Map.of("XDG_STATE_HOME", file.toString()), notes::add)).isEmpty();
    assertThat(notes).singleElement().asString().contains("no folder", "XDG_STATE_HOME");
  }
}
