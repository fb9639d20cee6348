package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.session.run.Names;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Names in which {@code *} stands for any text, {@code ?} for one character and {@code [0-4]} for a
 * digit.
 */
final class Globs {
  private static final int EXAMPLES = 5;

  private Globs() {}

  /**
   * Returns the names that any of the globs matches, and refuses a glob that matches none.
   *
   * @param fault what follows from such a glob, such as "initializer, so it freezes nothing"
   */
  static List<String> matching(List<String> globs, Collection<String> names, String fault) {
    return globs.stream().flatMap(glob -> matching(glob, names, fault).stream()).toList();
  }

  private static List<String> matching(String glob, Collection<String> names, String fault) {
    String regex = Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    // A range such as [0-4] stands for one of those digits; written so, [4-0] is merely empty.
    regex = regex.replaceAll("\\[([0-9])-([0-9])]", "\\\\E[[$1-9]&&[0-$2]]\\\\Q");
    List<String> matches =
        names.stream().filter(Pattern.compile(regex).asMatchPredicate()).toList();
    if (matches.isEmpty()) {
      throw new InvalidInputException(
          "'%s' matches no %s; names look like %s"
              .formatted(glob, fault, Names.nearest(glob, names, EXAMPLES)));
    }
    return matches;
  }
}
