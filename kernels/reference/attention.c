/* The plain form of attention. */
#include "reference/reference.h"

static double dot(const float *a, const float *b, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++) sum += (double)a[i] * b[i];
    return sum;
}

static double score(const attention *a, attention_unit u, int64_t query, int64_t key)
{
    const float *x = a->x + u.x;
    return u.scale * dot(x + query * u.x_step, x + key * u.x_step + u.width, a->head_width) +
           (a->bias ? a->bias[u.bias + key * a->groups.length + query] : 0);
}

static void attend_query(const attention *a, attention_unit u, int64_t query, float *log_sum)
{
    double top = -INFINITY, sum = 0, y[ATTENTION_MAX_HEAD_WIDTH] = {0};
    for (int64_t key = 0; key < a->groups.length; key++) top = fmax(top, score(a, u, query, key));
    for (int64_t key = 0; key < a->groups.length; key++) {
        double share = exp(score(a, u, query, key) - top);
        sum += share;
        for (int64_t e = 0; e < a->head_width; e++)
            y[e] += share * a->x[u.x + key * u.x_step + 2 * u.width + e];
    }
    for (int64_t e = 0; e < a->head_width; e++)
        a->y[u.y + query * u.y_step + e] = (float)(y[e] / sum);
    *log_sum = (float)(top + log(sum));
}

static void attend_query_backward(const attention *a, attention_unit u, int64_t query,
                                  double log_sum)
{
    const float *delta = a->y_gradient + u.y + query * u.y_step;
    double pull = dot(delta, a->y + u.y + query * u.y_step, a->head_width);
    for (int64_t key = 0; key < a->groups.length; key++) {
        int64_t q = u.x + query * u.x_step, k = u.x + key * u.x_step + u.width, v = k + u.width;
        double share = exp(score(a, u, query, key) - log_sum);
        double slope = share * (dot(delta, a->x + v, a->head_width) - pull);
        if (a->bias_gradient)
            a->bias_gradient[u.bias + key * a->groups.length + query] += (float)slope;
        for (int64_t e = 0; e < a->head_width; e++) {
            a->x_gradient[q + e] += (float)(u.scale * slope * a->x[k + e]);
            a->x_gradient[k + e] += (float)(u.scale * slope * a->x[q + e]);
            a->x_gradient[v + e] += (float)(share * delta[e]);
        }
    }
}

void reference_attend(UNUSED kernel_session *session, const attention *a, int64_t first,
                      int64_t end)
{
    for (int64_t unit = first, length = a->groups.length; unit < end; unit++) {
        attention_unit u = attention_locate(a, unit);
        for (int64_t i = 0; a->y_gradient && i < 3 * length; i++)
            for (int64_t e = 0; e < a->head_width; e++)
                a->x_gradient[u.x + i / 3 * u.x_step + i % 3 * u.width + e] = 0;
        for (int64_t query = 0; query < length; query++) {
            if (a->y_gradient)
                attend_query_backward(a, u, query, a->log_sums[unit * length + query]);
            else
                attend_query(a, u, query, &a->log_sums[unit * length + query]);
        }
    }
}
