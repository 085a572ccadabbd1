package dev.yarnmend.cluster;

import com.google.auto.value.AutoValue;
import dev.yarnmend.config.Version;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Facts that the operator gave on the command line. They beat whatever is inferred. */
@AutoValue
public abstract class Hints {
  public static final Hints NONE = builder().build();

  public abstract @Nullable Version hadoop();

  public abstract @Nullable Distribution distribution();

  public abstract @Nullable Integer java();

  public abstract @Nullable Set<Role> roles();

  /** This machine, where rules may look at it. */
  public abstract @Nullable Host host();

  public abstract Builder toBuilder();

  public static Builder builder() {
    return new AutoValue_Hints.Builder();
  }

  /** Collects hints. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder hadoop(@Nullable Version hadoop);

    public abstract Builder distribution(@Nullable Distribution distribution);

    public abstract Builder java(@Nullable Integer java);

    public abstract Builder roles(@Nullable Set<Role> roles);

    public abstract Builder host(@Nullable Host host);

    /** Takes the option with this name, or returns false if it names no fact. */
    public final boolean option(String name, String value) {
      switch (name) {
        case "hadoop":
          hadoop(Version.parse(value));
          return true;
        case "distribution":
          distribution(Distribution.parse(value));
          return true;
        case "java":
          Version java = Version.parse(value);
          java(java.major() == 1 ? java.minor() : java.major());
          return true;
        case "role":
          roles(Role.parse(value));
          return true;
        default:
          return false;
      }
    }

    public abstract Hints build();
  }
}
