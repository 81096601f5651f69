/* cuBLAS's products, as its documentation defines them: every matrix is stored by columns. */
#include "cublas_v2.h"

#include <algorithm>
#include <vector>

struct emulated_cublas {
    cudaStream_t stream;
    cublasMath_t mode;
};

namespace
{

struct operand {
    const float *elements;
    int64_t stride;
    bool is_transposed;

    float at(int64_t row, int64_t column) const
    {
        return is_transposed ? elements[row * stride + column] : elements[column * stride + row];
    }
};

/* Sets c = scale a b + c_scale c. It does not read c if `c_scale` is 0. */
void multiply(operand a, operand b, int m, int n, int k, float scale, float c_scale, float *c,
              int ldc)
{
    for (int column = 0; column < n; column++, c += ldc) {
        std::vector<double> sums(static_cast<size_t>(m));
        for (int inner = 0; inner < k; inner++) {
            const double factor = b.at(inner, column);
            for (int row = 0; row < m; row++) sums[row] += a.at(row, inner) * factor;
        }
        for (int row = 0; row < m; row++)
            c[row] = scale * static_cast<float>(sums[row]) + (c_scale == 0 ? 0 : c_scale * c[row]);
    }
}

cublasStatus_t outcome(bool fails)
{
    return fails ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;
}

bool is_matrix(const float *start, bool is_transposed, int rows, int columns, int leading)
{
    if (is_transposed) std::swap(rows, columns);
    return leading >= std::max(1, rows) &&
           machine::require_device(start, (size_t(columns - 1) * size_t(leading) + size_t(rows)) *
                                              sizeof *start);
}

} // namespace

const char *cublasGetStatusString(cublasStatus_t)
{
    return "an unsupported value or parameter was passed to the function";
}

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    machine::api_call call;
    if (!call.fails) *handle = machine::create<emulated_cublas>();
    return outcome(call.fails);
}

cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    machine::api_call call;
    machine::destroy(handle);
    return outcome(call.fails);
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream)
{
    handle->stream = stream;
    return outcome(machine::api_call().fails);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode)
{
    handle->mode = mode;
    return outcome(machine::api_call().fails);
}

cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t of_a, cublasOperation_t of_b,
                           int m, int n, int k, const float *alpha, const float *a, int lda,
                           const float *b, int ldb, const float *beta, float *c, int ldc)
{
    return cublasSgemmStridedBatched(handle, of_a, of_b, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta,
                                     c, ldc, 0, 1);
}

cublasStatus_t cublasSgemmStridedBatched(cublasHandle_t handle, cublasOperation_t of_a,
                                         cublasOperation_t of_b, int m, int n, int k,
                                         const float *alpha, const float *a, int lda,
                                         long long a_step, const float *b, int ldb,
                                         long long b_step, const float *beta, float *c, int ldc,
                                         long long c_step, int count)
{
    machine::api_call call;
    if (call.fails || !handle || !handle->stream || m < 1 || n < 1 || k < 1) return outcome(true);
    for (int i = 0; i < count; i++, a += a_step, b += b_step, c += c_step) {
        if (!is_matrix(a, of_a, m, k, lda) || !is_matrix(b, of_b, k, n, ldb) ||
            !is_matrix(c, false, m, n, ldc))
            return outcome(true);
        machine::enqueue(handle->stream, [=, scale = *alpha, c_scale = *beta] {
            multiply({a, lda, of_a != CUBLAS_OP_N}, {b, ldb, of_b != CUBLAS_OP_N}, m, n, k, scale,
                     c_scale, c, ldc);
            return true;
        });
    }
    emulator.cublas_products++;
    emulator.tf32_products += handle->mode == CUBLAS_TF32_TENSOR_OP_MATH;
    return outcome(false);
}
