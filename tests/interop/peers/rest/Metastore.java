import java.net.InetSocketAddress;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * A Hive Metastore on loopback, over Derby in memory. Usage: Metastore WAREHOUSE
 *
 * <p>Prints its URL once it is ready, and runs until its input closes.
 */
public class Metastore {
  public static void main(String[] args) throws Exception {
    HiveConf settings = new HiveConf();
    settings.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    settings.set("datanucleus.schema.autoCreateAll", "true");
    settings.set("hive.metastore.schema.verification", "false");
    settings.set("hive.metastore.warehouse.dir", args[0]);
    // Hive's own start-up listens on every interface, so the Thrift server is put together here.
    IHMSHandler handler = RetryingHMSHandler.getProxy(settings, new HMSHandler("metastore", settings, false), false);
    TServerSocket socket = new TServerSocket(new InetSocketAddress("127.0.0.1", 0));
    var options = new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(handler));
    new Thread(new TThreadPoolServer(options)::serve).start();
    System.out.println("thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort());
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
