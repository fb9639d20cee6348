package io.benday.spark;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A map as keys and values in turn, since Spark saves a parameter that is an array of strings. */
final class Pairs {
  private Pairs() {}

  static Map<String, String> toMap(String[] pairs) {
    Map<String, String> map = new LinkedHashMap<>();
    for (int index = 0; index + 1 < pairs.length; index += 2) {
      map.put(pairs[index], pairs[index + 1]);
    }
    return map;
  }

  static String[] with(String[] pairs, String key, String value) {
    Map<String, String> map = toMap(pairs);
    map.put(key, value);
    return map.entrySet().stream()
        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
        .toArray(String[]::new);
  }
}
