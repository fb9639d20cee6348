package io.benday.cli.shell.lines;

import java.io.IOException;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReader.Option;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.TerminalBuilder.SystemOutput;
import org.jline.terminal.impl.ffm.FfmTerminalProvider;
import org.jline.terminal.spi.SystemStream;

/** Lines that are typed at a terminal, with editing, history and completion. */
public final class Prompt implements Lines {
  private final Terminal terminal;
  private final LineReader reader;

  /** Several lines that are pasted together arrive as one. Ctrl-C drops those that are left. */
  private final Queue<String> pasted = new ConcurrentLinkedQueue<>();

  /** Returns whether standard input is a terminal. */
  public static boolean isPossible() {
    return new FfmTerminalProvider().isSystemStream(SystemStream.Input);
  }

  public Prompt(Completion completion, Consumer<String> log) throws IOException {
    terminal =
        TerminalBuilder.builder()
            .system(true)
            // This provider calls the C library directly, and brings no native code of its own.
            .provider("ffm")
            .classLoader(Prompt.class.getClassLoader())
            .systemOutput(SystemOutput.SysErrOrSysOut)
            // Asking the terminal about this would swallow what is typed ahead.
            .graphemeCluster(false)
            .dumb(true)
            .build();
    reader =
        LineReaderBuilder.builder()
            .appName("benday")
            .terminal(terminal)
            .completer(
                (_, line, candidates) ->
                    candidates.addAll(
                        completion.candidates(
                            line.words().subList(0, line.wordIndex()),
                            line.word().substring(0, line.wordCursor()))))
            .option(Option.DISABLE_EVENT_EXPANSION, true)
            .option(Option.INSERT_TAB, false)
            .option(Option.COMPLETE_MATCHER_TYPO, false)
            .option(Option.HISTORY_TIMESTAMPED, false)
            .build();
    HistoryFile.open(System.getenv(), log)
        .ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
  }

  @Override
  public Optional<String> next() {
    try {
      if (pasted.isEmpty()) {
        reader.readLine("benday> ").lines().forEach(pasted::add);
      }
      return Optional.ofNullable(pasted.poll()).or(() -> Optional.of(""));
    } catch (UserInterruptException _) {
      return Optional.of("");
    } catch (EndOfFileException _) {
      return Optional.empty();
    }
  }

  @Override
  public boolean areTyped() {
    return true;
  }

  @Override
  public Optional<String> position() {
    return Optional.empty();
  }

  @Override
  public void announce(String news) {
    reader.printAbove(news);
  }

  @Override
  public void onInterrupt(Runnable action) {
    terminal.handle(
        Terminal.Signal.INT,
        _ -> {
          pasted.clear();
          action.run();
        });
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }
}
