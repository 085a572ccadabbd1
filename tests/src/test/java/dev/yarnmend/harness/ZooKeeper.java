package dev.yarnmend.harness;

import dev.yarnmend.testing.Folders;
import java.nio.file.Path;
import java.util.Map;

/** A real ZooKeeper server on loopback, from the release's own jars. It ends with its cluster. */
public record ZooKeeper(String address) {
  public static ZooKeeper start(Yarn yarn) {
    int port = Ports.free();
    Path dir = yarn.dir().resolve("zookeeper-" + port);
    Path settings =
        Folders.write(
            dir.resolve("zoo.cfg"),
            """
            dataDir=%s
            clientPortAddress=127.0.0.1
            clientPort=%d
            tickTime=1000
            maxSessionTimeout=120000
            forceSync=no
            admin.enableServer=false
            """
                .formatted(dir.resolve("data"), port));
    Child server =
        yarn.spawn(
            dir,
            Map.of(),
            yarn.release()
                .command(
                    dir, "org.apache.zookeeper.server.ZooKeeperServerMain", settings.toString()));
    ZooKeeper zooKeeper = new ZooKeeper("127.0.0.1:" + port);
    Await.until(
        "ZooKeeper is up",
        () -> {
          server.requireAlive();
          return Web.listens(zooKeeper.address());
        });
    return zooKeeper;
  }
}
