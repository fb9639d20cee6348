package io.benday.itests.cli;

import static io.benday.itests.cli.Profiled.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the page of {@code benday profile} in a browser, as a local file. */
class ProfilePageTest {
  private static final int DESKTOP = 1280;
  private static final int PHONE = 360;

  /** The charts over time have their labels to the left of this. */
  private static final int PLOT_LEFT = 77;

  @TempDir static Path folder;
  private static Chromium browser;
  private static Path model;
  private static Path simulated;
  private static JsonObject simulation;

  @BeforeAll
  static void start(@TempDir Path browserFolder) throws Exception {
    browser = Chromium.start(browserFolder);
    model = new Fixtures(folder).model("<b>two.onnx", Profiled.TWO_STAGES);
    simulated = folder.resolve("simulated.html");
    simulation =
        Profiled.run("profile", model, Profiled.PIPELINE + " --json --output", simulated)
            .succeeds()
            .json()
            .getAsJsonObject("simulation");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void nothingWasThrownRefusedOrFetched() {
    assertThat(browser.faults()).isEmpty();
  }

  /** Returns how many of a canvas's pixels have one of the theme's colours. */
  private static int pixels(String canvas, String colour) {
    return browser
        .evaluate(
            """
            (() => {
              const canvas = document.querySelector('%s');
              const hex = getComputedStyle(canvas).getPropertyValue('--%s');
              const wanted = hex.match(/\\w\\w/g).map(part => parseInt(part, 16));
              const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
              return data.filter((_, at) =>
                at %% 4 == 0 && wanted.every((part, index) => data[at + index] == part)).length;
            })()
            """
                .formatted(canvas, colour))
        .getAsInt();
  }

  private static String cycles() {
    return String.format(Locale.ROOT, "%,d", simulation.get("cycles").getAsLong());
  }

  @Test
  void showsTheFiguresAsEstimatesAndMarksHostOps() {
    browser.open(simulated, DESKTOP);

    assertThat(browser.text("#subtitle")).contains("2 Mk2 IPUs of 8 tiles", "estimates");
    assertThat(browser.text("#summary")).contains("Estimated cycles", cycles(), "of 624 KiB");
    assertThat(browser.text("#notice")).contains("TopK (1 node)");
    assertThat(browser.text("#ops table"))
        .containsPattern("MatMul\\s+2\\s")
        .containsPattern("TopK\\s*on the host");
  }

  @Test
  void drawsEveryChart() {
    browser.open(simulated, DESKTOP);

    for (String phase : List.of("sync", "exchange", "compute")) {
      assertThat(pixels("#timeline canvas", phase)).as(phase).isPositive();
    }
    assertThat(pixels("#pipeline canvas", "batch-3")).isPositive();
    assertThat(pixels("#pipeline canvas", "batch-4")).as("a fifth micro-batch").isZero();
    assertThat(browser.count("#tiles .map")).isEqualTo(2);
    int fullest = simulation.getAsJsonObject("fullestTile").get("ipu").getAsInt();
    assertThat(pixels(".ipu:nth-child(%d) .map".formatted(fullest + 1), "heat-4")).isPositive();
    assertThat(pixels("#tiles .parts", "code")).isPositive();
    assertThat(pixels("#memory canvas", "forward")).isPositive();
  }

  @Test
  void explainsWhatTheMouseIsOver() {
    browser.open(simulated, DESKTOP);

    browser.hover("#timeline canvas", PLOT_LEFT, 30);
    assertThat(browser.text("#tooltip"))
        .containsPattern("starts after\\s+0 cycles")
        .contains("sync", "exchange", "compute");
    browser.hover("#pipeline canvas", PLOT_LEFT, 8);
    assertThat(browser.text("#tooltip")).contains("Stage 0, micro-batch 0");
    browser.hover(".ipu:nth-child(2) .map", 40, 5);
    assertThat(browser.text("#tooltip")).contains("IPU 1, tile 1", "always live", "of the limit");
  }

  @Test
  void zoomsInAndOut() {
    browser.open(simulated, DESKTOP);
    long half = Math.round(simulation.get("cycles").getAsLong() / 2.0);

    browser.click("[data-zoom=in]");
    assertThat(browser.text("output")).startsWith(String.format(Locale.ROOT, "Showing %,d ", half));
    browser.click("[data-zoom=all]");
    assertThat(browser.text("output")).startsWith("Showing " + cycles() + " ");
  }

  @Test
  void namesFromTheModelStayText() {
    browser.open(simulated, DESKTOP);
    browser.click("#nodes input");
    browser.call("Input.insertText", Map.of("text", "matmul"));

    assertThat(browser.count("#nodes tbody tr")).isEqualTo(2);
    assertThat(browser.text("#nodes table")).contains(HOSTILE);
    browser.click("#nodes input");
    browser.evaluate("document.querySelector('#nodes input').select()");
    browser.call("Input.insertText", Map.of("text", HOSTILE + " matmul"));
    browser.click("#nodes td button");
    browser.hover("#timeline canvas", DESKTOP / 2, 30);
    assertThat(browser.text("#tooltip strong")).isEqualTo(HOSTILE);
    assertThat(browser.text("h1")).isEqualTo("<b>two.onnx");
    assertThat(browser.count("img, b")).isZero();
  }

  @Test
  void fitsAPhone() {
    browser.open(simulated, PHONE);

    assertThat(browser.evaluate("document.documentElement.scrollWidth").getAsInt())
        .isLessThanOrEqualTo(PHONE);
  }

  @Test
  void aMeasuredRunHasNoTilesAndMarksPlainKernels() {
    Path measured = folder.resolve("measured.html");
    Profiled.run("profile", model, "--warm-up 0 --output", measured).succeeds();
    browser.open(measured, DESKTOP);

    assertThat(browser.count("#tiles, #pipeline")).isZero();
    assertThat(browser.text("main")).doesNotContain("cycles");
    assertThat(browser.text("#ops table")).containsPattern("TopK\\s*plain kernel");
    assertThat(pixels("#memory canvas", "forward")).isPositive();
  }
}
