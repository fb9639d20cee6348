package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import java.util.List;

/** What a command left behind. */
record Outcome(int status, String out, String err) {
  Outcome succeeds() {
    return exitsWith(0);
  }

  Outcome succeedsQuietly() {
    assertThat(succeeds().err).isEmpty();
    return this;
  }

  Outcome exitsWith(int expected) {
    assertThat(status).as("exit status, after:%n%s%n%s", out, err).isEqualTo(expected);
    return this;
  }

  /** Checks for exit status 2, and a message with these fragments and no stack trace. */
  void isRefused(String... fragments) {
    assertThat(exitsWith(2).err).contains("error: ").contains(fragments).doesNotContain("\tat ");
  }

  List<String> lines() {
    return out.lines().toList();
  }

  JsonElement document() {
    return new GsonBuilder()
        .setStrictness(Strictness.STRICT)
        .create()
        .fromJson(out, JsonElement.class);
  }

  JsonObject json() {
    return document().getAsJsonObject();
  }
}
