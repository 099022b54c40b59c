module github.com/sentigraph/sentigraph/internal/kernel/gen

go 1.26.0
