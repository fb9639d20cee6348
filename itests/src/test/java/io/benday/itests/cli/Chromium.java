package io.benday.itests.cli;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A headless Chromium of the test's own with one page, driven by the DevTools protocol. */
final class Chromium implements AutoCloseable {
  private static final String SETTING = "BENDAY_CHROMIUM";
  private static final int PATIENCE_SECONDS = 120;
  private static final String FLAGS =
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
          + " --disable-component-update --disable-sync --remote-debugging-port=0";

  private final BlockingQueue<JsonObject> messages = new LinkedBlockingQueue<>();
  private final List<JsonObject> events = new ArrayList<>();
  private final HttpClient client =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final Process process;
  private WebSocket socket;
  private String page;
  private int calls;

  private Chromium(Process process) {
    this.process = process;
  }

  /** Skips the test if no browser is found. One that the setting names must start. */
  static Chromium start(Path folder) throws Exception {
    Optional<String> program = Optional.ofNullable(System.getenv(SETTING)).or(Chromium::onPath);
    assumeTrue(program.isPresent(), "chromium is not on the PATH; install it, or set " + SETTING);
    List<String> command = new ArrayList<>(List.of(program.get(), "--user-data-dir=" + folder));
    command.addAll(List.of(FLAGS.split(" ", -1)));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // It does not start as root otherwise.
    }
    Path log = folder.resolve("chromium.log");
    Chromium browser =
        new Chromium(
            new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
    try {
      browser.connect(browser.address(folder.resolve("DevToolsActivePort"), log));
      return browser;
    } catch (Exception | AssertionError e) {
      browser.close();
      throw e;
    }
  }

  private static Optional<String> onPath() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .flatMap(folder -> Stream.of("chromium", "chromium-browser").map(it -> Path.of(folder, it)))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst();
  }

  /** The browser picks a free port, and writes it to a file. */
  private URI address(Path file, Path log) throws IOException, InterruptedException {
    for (int tries = 0; tries < 10 * PATIENCE_SECONDS && process.isAlive(); tries++) {
      List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
      if (lines.size() == 2) {
        return URI.create("ws://127.0.0.1:" + lines.get(0) + lines.get(1));
      }
      Thread.sleep(100);
    }
    throw new AssertionError("Chromium did not start:\n" + Files.readString(log));
  }

  private void connect(URI address) throws Exception {
    StringBuilder message = new StringBuilder();
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
              messages.add(JsonParser.parseString(message.toString()).getAsJsonObject());
              message.setLength(0);
            }
            return WebSocket.Listener.super.onText(from, part, last);
          }
        };
    socket = client.newWebSocketBuilder().buildAsync(address, listener).get();
    JsonElement target = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    page =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
            .get("sessionId")
            .getAsString();
    List.of("Page", "Runtime", "Log", "Network").forEach(it -> call(it + ".enable", Map.of()));
  }

  JsonObject call(String method, Map<String, ?> parameters) {
    int id = ++calls;
    JsonObject request =
        new Gson()
            .toJsonTree(Map.of("id", id, "method", method, "params", parameters))
            .getAsJsonObject();
    if (page != null) {
      request.addProperty("sessionId", page);
    }
    socket.sendText(request.toString(), true).join();
    JsonObject reply = await(message -> message.has("id") && message.get("id").getAsInt() == id);
    assertThat(reply.get("error")).as(method).isNull();
    return reply.getAsJsonObject("result");
  }

  private JsonObject await(Predicate<JsonObject> wanted) {
    try {
      while (true) {
        JsonObject message = messages.poll(PATIENCE_SECONDS, SECONDS);
        assertThat(message).as("an answer from Chromium").isNotNull();
        if (wanted.test(message)) {
          return message;
        }
        events.add(message);
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  void open(Path file, int width) {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 2400, "deviceScaleFactor", 1, "mobile", false));
    events.clear();
    call("Page.navigate", Map.of("url", file.toUri().toString()));
    if (events("Page.loadEventFired").findAny().isEmpty()) {
      await(message -> is(message, "Page.loadEventFired"));
    }
  }

  JsonElement evaluate(String expression) {
    JsonObject reply =
        call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true));
    assertThat(reply.get("exceptionDetails")).as(expression).isNull();
    return reply.getAsJsonObject("result").get("value");
  }

  /** Returns the text that a user sees in the first element that a selector finds. */
  String text(String selector) {
    return evaluate("document.querySelector('%s').innerText".formatted(selector)).getAsString();
  }

  int count(String selector) {
    return evaluate("document.querySelectorAll('%s').length".formatted(selector)).getAsInt();
  }

  /** Moves the mouse to a point within an element. */
  void hover(String selector, int x, int y) {
    mouse("mouseMoved", selector, x, y);
  }

  void click(String selector) {
    mouse("mousePressed", selector, 4, 4);
    mouse("mouseReleased", selector, 4, 4);
  }

  private void mouse(String type, String selector, int x, int y) {
    JsonObject box =
        evaluate(
                "document.querySelector('%s').getBoundingClientRect().toJSON()".formatted(selector))
            .getAsJsonObject();
    double left = box.get("x").getAsDouble() + x;
    double top = box.get("y").getAsDouble() + y;
    String button = type.equals("mouseMoved") ? "none" : "left";
    call(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "x", left, "y", top, "button", button, "clickCount", 1));
  }

  /** Returns what the open page has thrown or had refused, and what it fetched besides itself. */
  List<JsonObject> faults() {
    evaluate("0"); // Collects the events that are still on their way.
    return Stream.of(
            events("Runtime.exceptionThrown"),
            events("Log.entryAdded").filter(it -> it.toString().contains("\"level\":\"error\"")),
            events("Network.requestWillBeSent").skip(1))
        .flatMap(faults -> faults)
        .toList();
  }

  private Stream<JsonObject> events(String method) {
    return events.stream().filter(event -> is(event, method));
  }

  private static boolean is(JsonObject message, String method) {
    return message.has("method") && message.get("method").getAsString().equals(method);
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    client.shutdownNow();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
