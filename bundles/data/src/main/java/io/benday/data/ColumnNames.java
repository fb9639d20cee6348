package io.benday.data;

import io.benday.error.InvalidInputException;
import java.util.Collection;
import java.util.List;

/** Finds a column by the name that is spelled so or, failing that, differs only in letter case. */
final class ColumnNames {
  private static final int NAMES_LISTED = 12;

  private ColumnNames() {}

  static List<String> matching(String wanted, Collection<String> names) {
    List<String> exact = names.stream().filter(wanted::equals).toList();
    return exact.isEmpty() ? names.stream().filter(wanted::equalsIgnoreCase).toList() : exact;
  }

  /** Takes what an error calls the holder of the names. */
  static String find(String wanted, Collection<String> names, String holder) {
    List<String> found = matching(wanted, names);
    if (found.size() > 1) {
      throw new InvalidInputException(
          "%d columns are named '%s'; rename all but one".formatted(found.size(), wanted));
    }
    if (found.isEmpty()) {
      throw new InvalidInputException(
          "no column is named '%s'; %s has %s%s"
              .formatted(
                  wanted,
                  holder,
                  String.join(", ", names.stream().limit(NAMES_LISTED).toList()),
                  names.size() > NAMES_LISTED ? ", ..." : ""));
    }
    return found.getFirst();
  }
}
