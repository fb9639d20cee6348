package io.benday.cli.shell.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.function.Consumer;

/** Lines from a file or a pipe. */
public final class Script implements Lines {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String name;
  private final BufferedReader reader;
  private final Consumer<String> log;
  private int lineNumber;

  public Script(String name, InputStream in, Consumer<String> log) {
    this.name = name;
    this.reader = new BufferedReader(new InputStreamReader(in, UTF_8));
    this.log = log;
  }

  @Override
  public Optional<String> next() throws IOException {
    lineNumber++;
    return Optional.ofNullable(reader.readLine())
        .map(line -> line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line);
  }

  @Override
  public boolean areTyped() {
    return false;
  }

  @Override
  public Optional<String> position() {
    return Optional.of("line " + lineNumber + " of " + name);
  }

  @Override
  public void announce(String news) {
    log.accept(news);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
