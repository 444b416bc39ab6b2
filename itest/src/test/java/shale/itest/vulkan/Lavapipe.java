package shale.itest.vulkan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.system.MemoryStack.stackPush;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.function.ToIntBiFunction;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSubmitInfo;

/** A Vulkan 1.3 device on Mesa's software driver. Whatever is made on it lives until it is closed. */
public final class Lavapipe implements AutoCloseable {
    /** A buffer and its mapped memory. */
    record HostBuffer(long handle, ByteBuffer bytes) {}

    private final Deque<Runnable> destructors = new ArrayDeque<>();
    private final VkDevice device;
    private final VkQueue queue;
    private final long commandPool;

    public Lavapipe() {
        try (MemoryStack stack = stackPush()) {
            VkPhysicalDevice physical = softwareDevice(instance(stack), stack);
            VkPhysicalDeviceFeatures features = VkPhysicalDeviceFeatures.calloc(stack);
            VK10.vkGetPhysicalDeviceFeatures(physical, features);
            VkDeviceCreateInfo info = VkDeviceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pNext(VkPhysicalDeviceVulkan13Features.calloc(stack)
                            .sType$Default()
                            .dynamicRendering(true))
                    .pEnabledFeatures(features)
                    .pQueueCreateInfos(VkDeviceQueueCreateInfo.calloc(1, stack)
                            .sType$Default()
                            .pQueuePriorities(stack.floats(1)));
            PointerBuffer handle = stack.mallocPointer(1);
            check(VK10.vkCreateDevice(physical, info, null, handle));
            device = new VkDevice(handle.get(0), physical, info);
            destructors.push(() -> VK10.vkDestroyDevice(device, null));
            VK10.vkGetDeviceQueue(device, 0, 0, handle);
            queue = new VkQueue(handle.get(0), device);
        }
        commandPool = create(
                (stack, out) -> VK10.vkCreateCommandPool(
                        device, VkCommandPoolCreateInfo.calloc(stack).sType$Default(), null, out),
                pool -> VK10.vkDestroyCommandPool(device, pool, null));
    }

    private VkInstance instance(MemoryStack stack) {
        VkInstanceCreateInfo info = VkInstanceCreateInfo.calloc(stack)
                .sType$Default()
                .pApplicationInfo(
                        VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK13.VK_API_VERSION_1_3));
        PointerBuffer handle = stack.mallocPointer(1);
        check(VK10.vkCreateInstance(info, null, handle));
        VkInstance instance = new VkInstance(handle.get(0), info);
        destructors.push(() -> VK10.vkDestroyInstance(instance, null));
        return instance;
    }

    private static VkPhysicalDevice softwareDevice(VkInstance instance, MemoryStack stack) {
        IntBuffer count = stack.ints(8);
        PointerBuffer handles = stack.mallocPointer(count.get(0));
        check(VK10.vkEnumeratePhysicalDevices(instance, count, handles));
        VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.calloc(stack);
        for (int index = 0; index < count.get(0); index++) {
            VkPhysicalDevice physical = new VkPhysicalDevice(handles.get(index), instance);
            VK10.vkGetPhysicalDeviceProperties(physical, properties);
            if (properties.deviceNameString().startsWith("llvmpipe")) {
                return physical;
            }
        }
        throw new AssertionError("lavapipe is not installed");
    }

    VkDevice device() {
        return device;
    }

    /** Makes an object by a call that writes its handle. */
    long create(ToIntBiFunction<MemoryStack, LongBuffer> constructor, LongConsumer destructor) {
        try (MemoryStack stack = stackPush()) {
            LongBuffer out = stack.mallocLong(1);
            check(constructor.applyAsInt(stack, out));
            long handle = out.get(0);
            destructors.push(() -> destructor.accept(handle));
            return handle;
        }
    }

    /** Allocates from the driver's one memory type, which the host can map. */
    long memory(long size) {
        return create(
                (stack, out) -> VK10.vkAllocateMemory(
                        device,
                        VkMemoryAllocateInfo.calloc(stack).sType$Default().allocationSize(size),
                        null,
                        out),
                memory -> VK10.vkFreeMemory(device, memory, null));
    }

    HostBuffer buffer(int size, int usage) {
        long memory = memory(size);
        long buffer = create(
                (stack, out) -> VK10.vkCreateBuffer(
                        device,
                        VkBufferCreateInfo.calloc(stack)
                                .sType$Default()
                                .size(size)
                                .usage(usage),
                        null,
                        out),
                handle -> VK10.vkDestroyBuffer(device, handle, null));
        check(VK10.vkBindBufferMemory(device, buffer, memory, 0));
        try (MemoryStack stack = stackPush()) {
            PointerBuffer address = stack.mallocPointer(1);
            check(VK10.vkMapMemory(device, memory, 0, size, 0, address));
            return new HostBuffer(buffer, address.getByteBuffer(0, size));
        }
    }

    long module(byte[] code) {
        ByteBuffer words = BufferUtils.createByteBuffer(code.length).put(code).flip();
        return create(
                (stack, out) -> VK10.vkCreateShaderModule(
                        device,
                        VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(words),
                        null,
                        out),
                handle -> VK10.vkDestroyShaderModule(device, handle, null));
    }

    /** Runs one workgroup of a module. */
    void dispatch(byte[] code, Resources resources) {
        long module = module(code);
        long pipeline = create(
                (stack, out) -> {
                    VkComputePipelineCreateInfo.Buffer info = VkComputePipelineCreateInfo.calloc(1, stack)
                            .sType$Default()
                            .layout(resources.layout());
                    info.stage()
                            .sType$Default()
                            .stage(VK10.VK_SHADER_STAGE_COMPUTE_BIT)
                            .module(module)
                            .pName(stack.UTF8("main"));
                    return VK10.vkCreateComputePipelines(device, 0, info, null, out);
                },
                handle -> VK10.vkDestroyPipeline(device, handle, null));
        submit((stack, commands) -> {
            VK10.vkCmdBindPipeline(commands, VK10.VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
            resources.bind(stack, commands, VK10.VK_PIPELINE_BIND_POINT_COMPUTE);
            VK10.vkCmdDispatch(commands, 1, 1, 1);
        });
    }

    /** Records commands, runs them and waits for them. */
    void submit(BiConsumer<MemoryStack, VkCommandBuffer> recorder) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            check(VK10.vkAllocateCommandBuffers(
                    device,
                    VkCommandBufferAllocateInfo.calloc(stack)
                            .sType$Default()
                            .commandPool(commandPool)
                            .commandBufferCount(1),
                    handle));
            VkCommandBuffer commands = new VkCommandBuffer(handle.get(0), device);
            check(VK10.vkBeginCommandBuffer(
                    commands, VkCommandBufferBeginInfo.calloc(stack).sType$Default()));
            recorder.accept(stack, commands);
            check(VK10.vkEndCommandBuffer(commands));
            check(VK10.vkQueueSubmit(
                    queue, VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(handle), 0));
            check(VK10.vkQueueWaitIdle(queue));
        }
    }

    static void check(int result) {
        assertEquals(VK10.VK_SUCCESS, result, "a Vulkan call failed");
    }

    @Override
    public void close() {
        destructors.forEach(Runnable::run);
    }
}
