package dev.weft.bolt.net;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;

import java.util.concurrent.Executor;

/// The listener and its thread, made to outlive a full heap. Any thread may be the one that finds it full, and by
/// default that ends an event loop, or closes a listener, for good.
final class Network {

    private Network() {}

    static EventLoopGroup newThread(String name) {
        return new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(name), NioIoHandler.newFactory()) {
            @Override
            protected IoEventLoop newChild(Executor executor, IoHandlerFactory handlers, Object... arguments) {
                return new SingleThreadIoEventLoop(this, executor, handlers) {
                    @Override
                    protected void run() {
                        while (true) {
                            try {
                                super.run();
                                return;
                            } catch (OutOfMemoryError _) {
                                // The statement that filled the heap is about to fail too, and free it.
                            }
                        }
                    }
                };
            }
        };
    }

    static ServerChannel newListener() {
        return new NioServerSocketChannel() {
            @Override
            protected boolean closeOnReadError(Throwable cause) {
                return !(cause instanceof OutOfMemoryError) && super.closeOnReadError(cause);
            }
        };
    }
}
