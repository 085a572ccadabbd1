package dev.yarnmend.report;

import java.util.Optional;

/** This build of yarnmend. */
public final class Release {
  private Release() {}

  /** Its version, from the jar's manifest. */
  public static String version() {
    return Optional.ofNullable(Release.class.getPackage().getImplementationVersion())
        .orElse("(unpackaged)");
  }
}
