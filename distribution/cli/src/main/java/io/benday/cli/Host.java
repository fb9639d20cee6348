package io.benday.cli;

import io.benday.plugin.Origin;
import io.benday.session.Benday;
import java.util.List;

/** What commands need from the host that they run in. */
interface Host {
  Benday benday();

  /** Returns the installed bundles, those that offer no service too. */
  List<Origin> bundles();
}
