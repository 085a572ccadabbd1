package dev.yarnmend.target.http;

import com.google.auto.value.AutoValue;
import dev.yarnmend.config.Refusal;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who we are to a server, and whom we trust. */
@AutoValue
public abstract class Login {
  public static final Login ANONYMOUS = builder().build();

  public abstract @Nullable String user();

  /** Asked only when a manager needs it, since it may prompt. */
  abstract Supplier<String> password();

  /** PEM or JKS; without it, the JVM's authorities are trusted. */
  public abstract @Nullable Path truststore();

  public abstract @Nullable Path keytab();

  public abstract @Nullable String principal();

  public static Builder builder() {
    return new AutoValue_Login.Builder()
        .password(
            () -> {
              throw new Refusal("no password was given");
            });
  }

  /** Collects a login. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder user(@Nullable String user);

    public abstract Builder password(Supplier<String> password);

    public abstract Builder truststore(@Nullable Path truststore);

    public abstract Builder keytab(@Nullable Path keytab);

    public abstract Builder principal(@Nullable String principal);

    public abstract Login build();
  }
}
