package io.benday.cli;

import io.benday.loader.Plugins;
import io.benday.session.Benday;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What commands need from the host that they run in. */
interface Host {
  Benday benday();

  /** Returns nothing on the class path, where plug-ins cannot come and go. */
  Optional<Plugins> plugins();

  /** Returns the folders whose jars every command starts with. */
  List<Path> pluginFolders();
}
