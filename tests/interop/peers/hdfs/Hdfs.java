import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/**
 * Hadoop's minicluster on loopback, with its data in the working folder.
 *
 * <p>Prints the URLs of WebHDFS, the DataNode's web server and HDFS once it is ready, and runs until its input closes.
 */
public class Hdfs {
  private static final String HOST = "127.0.0.1";

  public static void main(String[] args) throws Exception {
    org.apache.log4j.Logger.getRootLogger().setLevel(org.apache.log4j.Level.OFF);
    java.util.logging.LogManager.getLogManager().reset();
    Configuration settings = new Configuration();
    settings.set("dfs.datanode.hostname", HOST);
    MiniDFSCluster cluster = new MiniDFSCluster.Builder(settings, new File("hdfs").getAbsoluteFile()).build();
    cluster.waitActive();
    System.out.printf(
        "http://%1$s:%2$d http://%1$s:%3$d hdfs://%1$s:%4$d%n",
        HOST,
        cluster.getNameNode().getHttpAddress().getPort(),
        cluster.getDataNodes().get(0).getInfoPort(),
        cluster.getNameNodePort());
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
